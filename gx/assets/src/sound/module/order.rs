//! Which rows are played, in what order, and how fast.

use std::collections::BTreeSet;

use super::effect::Effect;
use super::tune::{Format, Pace, Place, Tune};

const MAX_MINUTES: f64 = 20.0;

/// One playing of a row.
pub(super) struct Visit {
    pub(super) place: Place,
    pub(super) pace: Pace,
    /// How many more rows it lasts for.
    delay: u32,
    extra_ticks: u32,
    /// Whether the row before was in another playing of a pattern.
    pub(super) is_new_pattern: bool,
    /// Whether the row before was the end of the tune.
    pub(super) is_restart: bool,
}

impl Visit {
    pub(super) fn ticks(&self) -> u32 {
        (self.pace.speed + self.extra_ticks) * (1 + self.delay)
    }

    pub(super) fn seconds(&self) -> f64 {
        f64::from(self.ticks()) * self.pace.tick_seconds()
    }
}

/// The rows up to where the tune comes round, and from there until it comes round again. Neither is empty.
pub(super) fn passes(tune: &Tune) -> Result<[Vec<Visit>; 2], String> {
    let mut cursor = Cursor {
        tune,
        place: Place { position: 0, row: 0 },
        pace: tune.pace,
        restart_pace: tune.pace,
        loops: vec![Loop::default(); tune.channels],
        first_row: 0,
        is_new_pattern: true,
        is_restart: false,
    };
    Ok([cursor.pass()?, cursor.pass()?])
}

#[derive(Clone, Copy, Default)]
struct Loop {
    row: usize,
    left: u8,
}

struct Cursor<'a> {
    tune: &'a Tune,
    place: Place,
    pace: Pace,
    /// The pace at the restart position. A tune that slows down at its end would otherwise stay slow.
    restart_pace: Pace,
    loops: Vec<Loop>,
    /// Where the next pattern starts.
    first_row: usize,
    is_new_pattern: bool,
    is_restart: bool,
}

impl Cursor<'_> {
    fn pass(&mut self) -> Result<Vec<Visit>, String> {
        let (mut visits, mut seen, mut seconds) = (Vec::new(), BTreeSet::new(), 0.0);
        while seen.insert(self.place) || !self.is_new_pattern {
            let visit = self.step();
            seconds += visit.seconds();
            if seconds > MAX_MINUTES * 60.0 {
                return Err(format!("the tune is longer than the limit of {MAX_MINUTES} minutes"));
            }
            visits.push(visit);
            if self.is_restart {
                break;
            }
        }
        Ok(visits)
    }

    fn step(&mut self) -> Visit {
        let Self { tune, place, is_new_pattern, is_restart, .. } = *self;
        if is_restart {
            self.pace = self.restart_pace;
        } else if (place.position, place.row) == (tune.restart, 0) {
            self.restart_pace = self.pace;
        }
        let (mut delay, mut position, mut row, mut back) = (0, None, None, None);
        let (mut extra_ticks, mut tempo_slide) = (0, 0);
        for (cell, repeat) in tune.row(place).iter().zip(&mut self.loops) {
            match cell.effect {
                Effect::Speed(speed) => self.pace.speed = speed.into(),
                Effect::Tempo(tempo) => self.pace.tempo = tempo.into(),
                Effect::TempoSlide(change) => tempo_slide += i32::from(change),
                Effect::TickDelay(ticks) => extra_ticks += u32::from(ticks),
                Effect::RowDelay(rows) => delay = rows.into(),
                Effect::Jump(to) if tune.format == Format::Impulse => {
                    (position, row) = (Some(to.into()), row.or(Some(0)))
                }
                Effect::Jump(to) => (position, row) = (Some(to.into()), Some(0)),
                Effect::Break(to) => row = Some(to.into()),
                Effect::Stop => (position, row) = (Some(usize::MAX), Some(0)),
                Effect::Loop(0) => repeat.row = place.row,
                Effect::Loop(times) => {
                    repeat.left = if repeat.left == 0 { times } else { repeat.left - 1 };
                    back = (repeat.left > 0).then_some(repeat.row).or(back);
                    if repeat.left == 0 && tune.format == Format::Impulse {
                        repeat.row = place.row + 1;
                    }
                }
                _ => {}
            }
        }
        (self.is_new_pattern, self.is_restart) = (false, false);
        match (row, back) {
            (None, Some(row)) => {
                self.place.row = if row < tune.rows(place.position) { row } else { 0 };
                // FastTracker forgets to clear this, and tunes are written to suit.
                self.first_row = if tune.is_xm() { row } else { 0 };
            }
            (None, None) if place.row + 1 < tune.rows(place.position) => self.place.row += 1,
            _ => self.enter(position.unwrap_or(place.position + 1), row.unwrap_or(self.first_row)),
        }
        // A row has one tempo, so one that slides gets the mean of its ticks'.
        let mut pace = self.pace;
        if tempo_slide != 0 {
            self.pace.tempo =
                (i32::from(pace.tempo) + tempo_slide * (pace.speed as i32 - 1)).clamp(32, 255) as u16;
            pace.tempo = pace.tempo.midpoint(self.pace.tempo);
        }
        Visit { place, pace, delay, extra_ticks, is_new_pattern, is_restart }
    }

    fn enter(&mut self, position: usize, row: usize) {
        (self.is_new_pattern, self.is_restart, self.first_row) = (true, position >= self.tune.order.len(), 0);
        let position = if self.is_restart { self.tune.restart } else { position };
        self.place = Place { position, row: if row < self.tune.rows(position) { row } else { 0 } };
    }
}

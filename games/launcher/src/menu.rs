//! The list of games and settings, and what keys do to it.

use core::ops::Range;

use gx::sound::{Group, Playback};
use gx::{Context, Key, Keys, SaveKind, Saves, Sound};
use gx_engine::{Easing, KeyRepeat, Tween};

use crate::{GAMES, assets};

/// The pixels between the two bars. A longer list scrolls.
pub(crate) const LIST_HEIGHT: i32 = 268;
const GAME_HEIGHT: i32 = 42;
const SETTING_HEIGHT: i32 = 29;
const SLIDE_TICKS: u32 = 5;
const ARROWS: Keys = Keys::NONE.with(Key::Up).with(Key::Down).with(Key::Left).with(Key::Right);
const REPEAT: KeyRepeat = KeyRepeat::new(ARROWS, 18, 7);

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Row {
    /// One of [`GAMES`].
    Game(usize),
    Volume,
    Backend,
}

impl Row {
    const fn at(place: usize) -> Self {
        match place.checked_sub(GAMES.len()) {
            None => Self::Game(place),
            Some(0) => Self::Volume,
            Some(_) => Self::Backend,
        }
    }

    pub(crate) const fn name(self) -> &'static str {
        match self {
            Self::Game(index) => GAMES[index].id(),
            Self::Volume => Saves::VOLUME,
            Self::Backend => Saves::BACKEND,
        }
    }

    /// Its pixels, down from the top of the list.
    pub(crate) const fn span(self) -> Range<i32> {
        let settings = GAMES.len() as i32 * GAME_HEIGHT;
        let (top, height) = match self {
            Self::Game(index) => (index as i32 * GAME_HEIGHT, GAME_HEIGHT),
            Self::Volume => (settings, SETTING_HEIGHT),
            Self::Backend => (settings + SETTING_HEIGHT, SETTING_HEIGHT),
        };
        top..top + height
    }
}

pub(crate) struct Menu {
    pub(crate) records: [u32; GAMES.len()],
    pub(crate) volume: u8,
    /// Whether the arrows change the selected setting, and not the selection.
    pub(crate) is_adjusting: bool,
    /// The highlight's edges, which slide to the selected row's.
    pub(crate) highlight_top: Tween<i32>,
    pub(crate) highlight_bottom: Tween<i32>,
    /// How much of the list is above the screen.
    pub(crate) scroll: i32,
    place: usize,
    backends: &'static [&'static str],
    backend: usize,
    /// `None` until a key is pressed here, so that one still held from a game does not move the selection.
    repeat: Option<KeyRepeat>,
}

impl Menu {
    pub(crate) fn new(cx: &Context) -> Self {
        let Range { start, end } = Row::at(0).span();
        let mut menu = Self {
            records: [0; GAMES.len()],
            volume: 0,
            is_adjusting: false,
            highlight_top: Tween::at(start),
            highlight_bottom: Tween::at(end),
            scroll: 0,
            place: 0,
            backends: cx.backends(),
            backend: 0,
            repeat: None,
        };
        menu.reopen(cx);
        menu.read_settings(cx);
        menu
    }

    /// Catches up with what happened while it was away.
    pub(crate) fn reopen(&mut self, cx: &Context) {
        self.records = core::array::from_fn(|index| cx.saves().best(GAMES[index].id()));
        (self.is_adjusting, self.repeat) = (false, None);
    }

    /// A host can change the settings too, at any time.
    pub(crate) fn read_settings(&mut self, cx: &Context) {
        self.volume = cx.saves().volume();
        let saved = cx.saves().get(Saves::SYSTEM, SaveKind::Setting, Saves::BACKEND);
        let index = saved.and_then(|index| usize::try_from(index).ok());
        self.backend = index.filter(|&index| index < self.backends.len()).unwrap_or(0);
    }

    pub(crate) fn rows(&self) -> impl ExactSizeIterator<Item = Row> + use<> {
        (0..GAMES.len() + if self.backends.is_empty() { 1 } else { 2 }).map(Row::at)
    }

    pub(crate) const fn selected(&self) -> Row {
        Row::at(self.place)
    }

    pub(crate) fn backend_name(&self) -> Option<&'static str> {
        self.backends.get(self.backend).copied()
    }

    /// Takes one tick's keys, and gives the game to start if one was chosen.
    pub(crate) fn update(&mut self, cx: &mut Context) -> Option<usize> {
        if cx.input().any_just_pressed() {
            self.repeat.get_or_insert(REPEAT);
        }
        let keys = self.repeat.as_mut().map(|repeat| repeat.update(cx.input()));
        let chosen = keys.into_iter().flatten().find_map(|key| self.press(key, cx));
        self.highlight_top.tick();
        self.highlight_bottom.tick();
        self.scroll =
            self.scroll.max(self.highlight_bottom.value() - LIST_HEIGHT).min(self.highlight_top.value());
        chosen
    }

    fn press(&mut self, key: Key, cx: &mut Context) -> Option<usize> {
        match (key, self.selected()) {
            (Key::Left | Key::Down, _) if self.is_adjusting => self.adjust(-1, cx),
            (Key::Right | Key::Up, _) if self.is_adjusting => self.adjust(1, cx),
            (Key::A | Key::B | Key::Start, _) if self.is_adjusting => {
                self.is_adjusting = false;
                chime(&assets::CLOSE, cx);
            }
            (Key::Left | Key::Up, _) => self.select(-1, cx),
            (Key::Right | Key::Down, _) => self.select(1, cx),
            (Key::A | Key::Start, row) => {
                chime(&assets::OPEN, cx);
                if let Row::Game(index) = row {
                    return Some(index);
                }
                self.is_adjusting = true;
            }
            _ => {}
        }
        None
    }

    fn select(&mut self, step: i8, cx: &mut Context) {
        self.place = cycle(self.place, step, self.rows().len());
        let Range { start, end } = self.selected().span();
        self.highlight_top.go_to(start, SLIDE_TICKS, Easing::QuadOut);
        self.highlight_bottom.go_to(end, SLIDE_TICKS, Easing::QuadOut);
        chime(&assets::MOVE, cx);
    }

    fn adjust(&mut self, step: i8, cx: &mut Context) {
        self.read_settings(cx);
        if self.selected() == Row::Volume {
            cx.saves_mut().set_volume(self.volume.saturating_add_signed(step));
        } else {
            let backend = cycle(self.backend, step, self.backends.len());
            cx.saves_mut().put(Saves::SYSTEM, SaveKind::Setting, Saves::BACKEND, backend as i64);
        }
        chime(&assets::MOVE, cx);
    }
}

const fn cycle(index: usize, step: i8, count: usize) -> usize {
    (index + count).wrapping_add_signed(step as isize) % count
}

pub(crate) fn chime(sound: &Sound, cx: &mut Context) {
    cx.audio().play_with(sound, Playback::new().group(Group::Interface));
}

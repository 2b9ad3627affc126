//! Each measurement is a row's name, then a contender's with its number of calls. A check of its picture may follow.

use core::hint::black_box;

use gx::backend::{Backend, Gx, Strip};
use gx::{Point, Rect};
use gx_pico::probe;
use rows::{BOARD_ROWS, PAPER, ROWS, Row, SCREEN_PIXELS, checksum, embedded};

use crate::lvgl;

pub(crate) type Screen = [u16; SCREEN_PIXELS];

/// Reports on each row, then ends the run.
pub fn rows() -> ! {
    gx_pico::start();
    let mut memory = alloc::vec![0; SCREEN_PIXELS];
    let screen: &mut Screen = memory.first_chunk_mut().expect("it is as long as the screen");
    for row in ROWS.iter().chain(&BOARD_ROWS).filter(|row| !row.steps().is_empty()) {
        let places = row.places();
        let places = if row.covers_screen() { &places[..1] } else { &places };

        screen.fill(PAPER.to_rgb565());
        probe::text(row.name);
        draw(screen, gx::SCREEN, row, places);
        probe::number("gx", places.len() as u32);
        probe::number("check", checksum(screen));

        if embedded::can_draw(row.steps()) {
            screen.fill(PAPER.to_rgb565());
            probe::text(row.name);
            places.iter().for_each(|&place| embedded::draw(black_box(screen), row.steps(), place));
            probe::number("embedded-graphics", places.len() as u32);
            probe::number("check", checksum(screen));
        }
        if let Some(work) = lvgl::Work::of(row) {
            for &build in lvgl::BUILDS {
                screen.fill(PAPER.to_rgb565());
                work.draw(build, screen, places, || probe::text(row.name));
                probe::number("lvgl", places.len() as u32);
                // Rounding adds up where places overlap, so each is compared alone: a whole one, and the two cut ones.
                let differences =
                    [0, 5, 11].into_iter().filter_map(|index| places.get(index)).map(|&place| {
                        screen.fill(PAPER.to_rgb565());
                        work.draw(build, screen, &[place], || {});
                        difference(screen, row, place)
                    });
                probe::number("check", differences.max().unwrap_or(u32::MAX));
            }
        }
        if !row.covers_screen() {
            let between_strips = [Point::new(50, 100); 64];
            probe::text(row.name);
            draw(screen, Rect::new(0, 0, gx::WIDTH, 16), row, &between_strips);
            draw(screen, Rect::new(0, 300, gx::WIDTH, 16), row, &between_strips);
            probe::number("culled", 2 * between_strips.len() as u32);
        }
    }
    probe::exit(0)
}

/// The most levels by which a channel of `theirs` differs from our picture, for which there is only room in strips.
fn difference(theirs: &Screen, row: &Row, place: Point) -> u32 {
    const ROWS: i32 = 16;
    let levels = |pixel: u16| [pixel >> 11, pixel >> 5 & 63, pixel & 31];
    let mut most = 0;
    for (theirs, y) in theirs.chunks((ROWS * gx::WIDTH) as usize).zip((0..).step_by(ROWS as usize)) {
        let mut ours = alloc::vec![PAPER.to_rgb565(); theirs.len()];
        draw(&mut ours, Rect::new(0, y, gx::WIDTH, ROWS), row, &[place]);
        for (&ours, &theirs) in ours.iter().zip(theirs).filter(|(ours, theirs)| ours != theirs) {
            most = levels(ours)
                .into_iter()
                .zip(levels(theirs))
                .fold(most, |most, (a, b)| most.max(a.abs_diff(b)));
        }
    }
    most.into()
}

fn draw(screen: &mut [u16], area: Rect, row: &Row, places: &[Point]) {
    Gx.render(Strip::new(gx::SCREEN.size(), area, screen), &mut |g| {
        rows::draw(black_box(g), row.steps(), places);
    });
}

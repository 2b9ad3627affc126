//! Each measurement is a row's name, then a contender's with its number of calls. A checksum may follow.

use core::hint::black_box;

use gx::backend::{Backend, Gx, Strip};
use gx::{Point, Rect};
use gx_rp2040::probe;
use rows::{BOARD_ROWS, PAPER, ROWS, Row, SCREEN_PIXELS, checksum, embedded};

use crate::BOARD;

type Screen = [u16; SCREEN_PIXELS];

/// Reports on each row, then ends the run.
pub fn rows() -> ! {
    gx_rp2040::start(&BOARD);
    let mut memory = alloc::vec![0; SCREEN_PIXELS];
    let screen: &mut Screen = memory.first_chunk_mut().expect("it is as long as the screen");
    for row in ROWS.iter().chain(&BOARD_ROWS).filter(|row| !row.steps().is_empty()) {
        let places = row.places();
        let places = if row.covers_screen() { &places[..1] } else { &places };

        screen.fill(PAPER.to_rgb565());
        probe::text(row.name);
        draw(screen, gx::SCREEN, row, places);
        probe::number("gx", places.len() as u32);
        probe::number("checksum", checksum(screen));

        if embedded::can_draw(row.steps()) {
            screen.fill(PAPER.to_rgb565());
            probe::text(row.name);
            places.iter().for_each(|&place| embedded::draw(black_box(screen), row.steps(), place));
            probe::number("embedded-graphics", places.len() as u32);
            probe::number("checksum", checksum(screen));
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

fn draw(screen: &mut Screen, area: Rect, row: &Row, places: &[Point]) {
    Gx.render(Strip::new(gx::SCREEN.size(), area, screen), &mut |g| {
        rows::draw(black_box(g), row.steps(), places);
    });
}

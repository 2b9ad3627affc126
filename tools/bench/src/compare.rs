//! Checks that every contender draws what the GX backend does, so that none wins by drawing less.

use anyhow::{Result, bail, ensure};
use gx::Point;
use rows::{PAPER, Row, SCREEN_PIXELS, Tolerance, Work};

use crate::{Canvas, Contender};

/// What a contender left, as red, green and blue in the output's own levels.
#[derive(PartialEq)]
struct Output {
    width: i32,
    pixels: Vec<[u8; 3]>,
}

/// Compares each contender with the first, at each of the row's places.
pub(crate) fn check(row: &Row, canvas: Canvas, contenders: &mut [Contender]) -> Result<()> {
    let places = row.places();
    let places = if row.covers_screen() { &places[..1] } else { &places };
    let blank = capture(row, canvas, &mut Contender::new("nobody", |_| {}), places[0]);
    let (ours, others) = contenders.split_first_mut().expect("the GX backend runs every row");
    for &place in places {
        let expected = capture(row, canvas, ours, place);
        ensure!(expected != blank, "{}: {} drew nothing at {place:?}", row.name, ours.name);
        for other in &mut *others {
            let is_backend = matches!(other.name, "gapidraw" | "gdi");
            let tolerance = if is_backend { Tolerance { levels: 0, reach: 0 } } else { row.tolerance };
            if let Some(at) = first_difference(&expected, &capture(row, canvas, other, place), tolerance) {
                bail!(
                    "{}: drawn at {place:?}, {} differs from {} at {at:?}",
                    row.name,
                    other.name,
                    ours.name
                );
            }
        }
    }
    Ok(())
}

fn capture(row: &Row, canvas: Canvas, contender: &mut Contender, place: Point) -> Output {
    canvas.with(|screen, window| match row.work {
        Work::Draw(_) => screen.fill(PAPER.to_rgb565()),
        Work::Present(_) => {
            screen.iter_mut().enumerate().for_each(|(index, pixel)| *pixel = (index * 5923) as u16);
            window.fill(0);
        }
    });
    (contender.draw)(&[place]);
    canvas.with(|screen, window| match row.work {
        Work::Draw(_) => {
            let levels = |&pixel: &u16| [(pixel >> 11) as u8, (pixel >> 5) as u8 & 63, pixel as u8 & 31];
            Output { width: gx::WIDTH, pixels: screen.iter().map(levels).collect() }
        }
        Work::Present(scale) => {
            let levels = |&pixel: &u32| [(pixel >> 16) as u8, (pixel >> 8) as u8, pixel as u8];
            let pixels = window[..SCREEN_PIXELS * scale * scale].iter().map(levels).collect();
            Output { width: gx::WIDTH * scale as i32, pixels }
        }
    })
}

/// A place where either output has a colour that the other lacks, both there and nearby.
fn first_difference(a: &Output, b: &Output, tolerance: Tolerance) -> Option<Point> {
    let unequal = a.pixels.iter().zip(&b.pixels).zip(0..).filter(|((in_a, in_b), _)| in_a != in_b);
    unequal.map(|(colors, index)| (colors, Point::new(index % a.width, index / a.width))).find_map(
        |((&in_a, &in_b), at)| {
            (!b.has_near(at, in_a, tolerance) || !a.has_near(at, in_b, tolerance)).then_some(at)
        },
    )
}

impl Output {
    /// What lies off the edge is unknown, so it matches.
    fn has_near(&self, at: Point, color: [u8; 3], Tolerance { levels, reach }: Tolerance) -> bool {
        let height = self.pixels.len() as i32 / self.width;
        let is_close = |x: i32, y: i32| {
            let is_outside = !(0..self.width).contains(&x) || !(0..height).contains(&y);
            is_outside
                || self.pixels[(y * self.width + x) as usize]
                    .iter()
                    .zip(color)
                    .all(|(a, b)| a.abs_diff(b) <= levels)
        };
        (-reach..=reach).any(|dy| (-reach..=reach).any(|dx| is_close(at.x + dx, at.y + dy)))
    }
}

#[cfg(test)]
mod tests {
    use rows::ROWS;

    use super::*;
    use crate::{Peers, ours};

    #[test]
    fn every_contender_draws_the_same_pictures() {
        let (canvas, peers) = (Canvas::new(), Peers::load(None).unwrap());
        for name in peers.missing().filter(|&name| name != "sdl3") {
            crate::tests::skip(&format!("the benchmark's outputs on {name}: it is not installed"));
        }
        for row in &ROWS {
            let mut contenders = ours::contenders(row, canvas, None);
            contenders.extend(peers.contenders(row, canvas));
            check(row, canvas, &mut contenders).unwrap();
        }
    }

    #[test]
    fn a_contender_that_leaves_out_a_few_rows_is_caught() {
        let canvas = Canvas::new();
        for row in ROWS.iter().filter(|row| !row.steps().is_empty()) {
            let mut honest = ours::contenders(row, canvas, None).swap_remove(0);
            let cheat = Contender::new("cheat", move |places| {
                (honest.draw)(places);
                let (start, length) = ((places[0].y.max(0) + 2) * gx::WIDTH, 6 * gx::WIDTH);
                canvas.with(|screen, _| screen[start as usize..][..length as usize].fill(PAPER.to_rgb565()));
            });
            let mut contenders = [ours::contenders(row, canvas, None).swap_remove(0), cheat];
            let error = check(row, canvas, &mut contenders).expect_err(row.name);
            assert!(error.to_string().contains("cheat differs from gx"), "{error}");
        }
    }
}

//! Rows that keep changing are not compared, and still come out right.

use std::cell::Cell;
use std::ops::Range;

use gx::backend::Gx;
use gx::{Bitmap, Color, GXGraphics, Random, Rect};
use gx_panel::Tracker;

use crate::{ST7789, shows, start};

/// A bitmap for each row of a road, under a sky with a bird. It says how many rows it worked out.
fn road(g: &mut dyn GXGraphics, rows: Range<i32>, distance: u16, bird: i32) -> u32 {
    g.clear(Color::BLUE);
    let mut drawn = 0;
    for y in rows {
        if g.is_visible(Rect::new(0, y, 240, 1)) {
            let pixels: [u16; 240] =
                std::array::from_fn(|x| distance.wrapping_mul(77) ^ (x as u16 + y as u16));
            g.draw_bitmap(&Bitmap::new(240, 1, &pixels), 0, y);
            drawn += 1;
        }
    }
    g.fill_rect(Rect::new(bird, 8, 8, 8), Color::WHITE);
    drawn
}

#[test]
fn a_moving_road_is_only_sampled_and_a_still_one_is_not_sent() {
    let (mut tracker, hashed) = (Tracker::new(), Cell::new(0));
    let mut frame = |rows: Range<i32>, distance, bird| {
        hashed.set(0);
        let changes =
            tracker.compare(&mut |g| hashed.set(hashed.get() + road(g, rows.clone(), distance, bird)));
        (hashed.get(), Vec::from_iter(changes.regions()))
    };
    (0..6).for_each(|distance| drop(frame(200..320, distance, 0)));
    for distance in 6..100 {
        assert_eq!(frame(200..320, distance, 0), (8, vec![Rect::new(0, 200, 240, 120)]));
    }
    assert_eq!(frame(200..320, 100, 8).1, [Rect::new(0, 200, 240, 120), Rect::new(0, 8, 16, 8)]);

    (101..107).for_each(|distance| drop(frame(96..320, distance, 8)));
    assert_eq!(frame(96..320, 107, 8), (8, vec![Rect::new(0, 96, 240, 224)]), "the band grows with the road");

    (0..7).for_each(|_| drop(frame(96..320, 107, 8)));
    assert_eq!(frame(96..320, 107, 8), (224, vec![]));
}

#[test]
fn a_road_that_stops_starts_and_goes_back_matches_a_full_redraw() {
    let (mut random, mut buffer) = (Random::new(3), vec![0; 9600]);
    let (mut panel, wires) = start(ST7789, &mut buffer);
    let (mut rows, mut distance, mut is_moving) = (100..320, 0, true);
    for frame in 0..400 {
        match random.below(24) {
            0 => rows = random.range(0..150)..random.range(150..321),
            1 | 2 => is_moving = random.below(3) > 0,
            _ => {}
        }
        // So few values come round again, as would a stale hash.
        distance = (distance + u16::from(is_moving)) % 3;
        let scene = |g: &mut dyn GXGraphics| _ = road(g, rows.clone(), distance, frame / 7);
        panel.show(&mut Gx, &mut { scene }).unwrap();
        assert!(shows(&wires, scene), "frame {frame}");
    }
}

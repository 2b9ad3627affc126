//! The same steps in LVGL's inner loops, with the clipping and the masks done beforehand and untimed.

use alloc::vec::Vec;
use core::ptr;

use gx::{Point, Rect};
use rows::{INK, KEY, OPACITY, Picture, Row, Step};

use crate::measure::Screen;

/// The `call_t` of lvgl/peer.c.
#[repr(C)]
pub(crate) struct Call {
    to: *mut u16,
    source: *const u16,
    mask: *const u8,
    width: i16,
    height: i16,
    to_stride: i16,
    source_stride: i16,
    color: u16,
    opacity: u8,
}

pub(crate) type Build = unsafe extern "C" fn(&Call);

/// LVGL at `-O2` and at `-O3`, if `cargo xtask bench` could compile it.
pub(crate) const BUILDS: &[Build] = cfg_select! {
    lvgl => { &[lvgl_draw_2, lvgl_draw_3] }
    _ => { &[] }
};

#[cfg(lvgl)]
#[expect(unsafe_code, reason = "LVGL is C")]
unsafe extern "C" {
    fn lvgl_draw_2(call: &Call);
    fn lvgl_draw_3(call: &Call);
}

/// A row that LVGL's loops can draw.
pub(crate) struct Work {
    size: Rect,
    source: Option<&'static [u16]>,
    mask: Vec<u8>,
    opacity: u8,
}

impl Work {
    pub(crate) fn of(row: &Row) -> Option<Self> {
        let &[(step, None)] = row.steps() else { return None };
        let size = Rect::new(0, 0, row.size.width, row.size.height);
        let map = |picture: Picture, mask, opacity| {
            Some(Self { size, source: Some(gx::packed::rgb565(picture)?), mask, opacity })
        };
        let mask = |picture: Picture, alpha: fn((gx::Color, u8)) -> u8| {
            let places = (0..size.height).flat_map(|y| (0..size.width).map(move |x| (x, y)));
            places.filter_map(|(x, y)| picture.pixel(x, y)).map(alpha).collect()
        };
        match step {
            Step::Clear | Step::Fill(_) => {
                Some(Self { size, source: None, mask: Vec::new(), opacity: u8::MAX })
            }
            Step::Copy(picture) => map(picture, Vec::new(), u8::MAX),
            Step::Faded(picture) => map(picture, Vec::new(), OPACITY),
            Step::Keyed(picture) => {
                map(picture, mask(picture, |(color, _)| u8::MAX * u8::from(color != KEY)), u8::MAX)
            }
            Step::Alpha(picture) => map(picture, mask(picture, |(_, alpha)| alpha), u8::MAX),
            _ => None,
        }
    }

    /// Draws at each place. `start` is called when only LVGL's own work is left.
    #[expect(unsafe_code, reason = "LVGL is C")]
    pub(crate) fn draw(&self, build: Build, screen: &mut Screen, places: &[Point], start: impl FnOnce()) {
        let pixels = screen.as_mut_ptr();
        let calls = Vec::from_iter(places.iter().map(|place| {
            let area = self.size.translate(place.x, place.y).intersection(gx::SCREEN);
            let first = ((area.y - place.y) * self.size.width + area.x - place.x) as usize;
            Call {
                to: pixels.wrapping_add((area.y * gx::WIDTH + area.x) as usize),
                source: self.source.map_or(ptr::null(), |source| source[first..].as_ptr()),
                mask: if self.mask.is_empty() { ptr::null() } else { self.mask[first..].as_ptr() },
                width: area.width as i16,
                height: area.height as i16,
                to_stride: gx::WIDTH as i16,
                source_stride: self.size.width as i16,
                color: INK.to_rgb565(),
                opacity: self.opacity,
            }
        }));
        start();
        // SAFETY: each call is clipped to the screen, and its source and mask are of the row's size.
        calls.iter().for_each(|call| unsafe { build(call) });
    }
}

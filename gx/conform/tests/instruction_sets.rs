//! The GX backend is right with every set of kernels that this processor can run.
//!
//! Beyond the kit, these try each size at which a kernel changes its method.

use gx::backend::{Backend, InstructionSet};
use gx::{Bitmap, Color, Font, GXGraphics, Rect, Sprite, Surface, TextStyle};
use gx_conform::Kit;

const KEY: Color = Color::MAGENTA;

/// Colours that differ from their neighbours, with some of the key among them.
fn noise(count: i32, seed: u32) -> Vec<u16> {
    let color = |index: u32| ((index + seed).wrapping_mul(0x9E37_79B1) >> 16) as u16;
    (0..count as u32).map(color).map(|color| if color % 5 == 0 { KEY.to_rgb565() } else { color }).collect()
}

/// Draws over noise. `expected` gives each pixel from its place and the colour that was there.
#[track_caller]
fn check(
    (width, height): (i32, i32),
    scene: impl Fn(&mut dyn GXGraphics),
    expected: impl Fn(i32, i32, Color) -> Color,
) {
    let before = noise(width * height, 1);
    let after =
        |(&below, index)| expected(index % width, index / width, Color::from_rgb565(below)).to_rgb565();
    let after = Vec::from_iter(before.iter().zip(0..).map(after));
    for mut instructions in InstructionSet::available() {
        let mut surface = Surface::new(width, height);
        surface.pixels_mut().copy_from_slice(&before);
        instructions.render(surface.strip(), &mut |g| scene(g));
        let wrong = surface.pixels().iter().zip(&after).position(|(drawn, wanted)| drawn != wanted);
        assert_eq!(wrong, None, "{} on {width}x{height}", instructions.name());
    }
}

#[test]
fn every_instruction_set_passes_the_kit() {
    let kit = Kit::new();
    for mut instructions in InstructionSet::available() {
        kit.check(&mut instructions).assert_passed();
    }
}

#[test]
fn rows_of_every_length_are_right_from_odd_and_even_columns() {
    for (width, left) in (1..=135).chain(255..=259).flat_map(|width| [(width, 1), (width, 2)]) {
        // The screen's width is odd, so the rows start in turn on a word and off one.
        let screen = ((width + 3) | 1, 4);
        let colors = noise(width * 3, 77);
        let alpha =
            Vec::from_iter(noise(width * 3, 99).iter().map(|&bits| [0, 255, bits as u8][bits as usize % 3]));
        let (opaque, area) = (Bitmap::new(width, 3, &colors), Rect::new(left, 0, width, 3));
        let glassy = opaque.with_alpha(&alpha);
        let try_with = |scene: &dyn Fn(&mut dyn GXGraphics), mix: fn(Color, Color, u8) -> Color| {
            check(screen, scene, |x, y, below| {
                glassy.pixel(x - left, y).map_or(below, |(color, alpha)| mix(below, color, alpha))
            });
        };
        try_with(&|g| g.fill_rect(area, KEY), |_, _, _| KEY);
        try_with(&|g| (0..3).for_each(|y| g.fill_rect(Rect { y, height: 1, ..area }, KEY)), |_, _, _| KEY);
        try_with(&|g| g.blend_rect(area, KEY, 77), |below, _, _| below.blend(KEY, 77));
        try_with(&|g| g.draw_bitmap(&opaque, left, 0), |_, color, _| color);
        try_with(&|g| g.draw_bitmap(&glassy, left, 0), Color::blend);
        let (keyed, faded) = (Sprite::new(&opaque).key(KEY), Sprite::new(&opaque).opacity(200));
        try_with(
            &|g| g.draw_sprite(&keyed, left, 0),
            |below, color, _| if color == KEY { below } else { color },
        );
        try_with(&|g| g.draw_sprite(&faded, left, 0), |below, color, _| below.blend(color, 200));
    }
}

#[test]
fn whole_enlargements_are_right_wherever_the_clip_cuts_them() {
    for width in [1, 15, 16, 17, 40] {
        let colors = noise(width * 2, 5);
        let bitmap = Bitmap::new(width, 2, &colors);
        for (factor, left, cut) in
            (2..=5).flat_map(|factor| (0..25).map(move |at| (factor, -(at / 5), at % 5)))
        {
            let sprite = Sprite::new(&bitmap).stretch(width * factor, 2 * factor);
            let screen = ((width * factor + left - cut).max(1), 2 * factor);
            check(
                screen,
                |g| g.draw_sprite(&sprite, left, 0),
                |x, y, below| bitmap.pixel((x - left) / factor, y / factor).map_or(below, |(color, _)| color),
            );
        }
    }
}

#[test]
fn a_long_sprite_is_right_at_every_angle() {
    // The longest side that is walked in 32 bits, and the next.
    for (width, height, step) in [(61, 23, 1), (724, 3, 44), (3, 724, 89), (725, 3, 121)] {
        let colors = noise(width * height, 9);
        let (bitmap, side) = (Bitmap::new(width, height, &colors), width.max(height) + 8);
        let (left, top) = ((side - width) / 2, (side - height) / 2);
        for degrees in (1..360).step_by(step) {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            let (sine, cosine) = ((sine * 65536.0).round() as i32, (cosine * 65536.0).round() as i32);
            let sprite = Sprite::new(&bitmap).rotate(degrees);
            check(
                (side, side),
                |g| g.draw_sprite(&sprite, left, top),
                |x, y, below| {
                    let (dx, dy) = (2 * (x - left) + 1 - width, 2 * (y - top) + 1 - height);
                    let u = (dx * cosine + dy * sine + (width << 16)) >> 17;
                    let v = (dy * cosine - dx * sine + (height << 16)) >> 17;
                    bitmap.pixel(u, v).map_or(below, |(color, _)| color)
                },
            );
        }
    }
}

#[test]
fn text_is_right_across_a_wide_screen() {
    let text = "Wájq_ÿ€ÅM ".repeat(12);
    let (font, style) = (Font::BOLD, TextStyle::new(KEY).font(Font::BOLD));
    let letters = Vec::from_iter(text.char_indices().map(|(end, code)| (code, font.width(&text[..end]))));
    for left in -8..1 {
        check(
            (600, 15),
            |g| g.draw_text(&text, left, 1, &style),
            |x, y, below| {
                let mut near = letters.iter().filter(|(_, pen)| (x - left - pen).abs() < 20);
                if near.any(|&(code, pen)| font.is_inked(code, x - left - pen, y - 1)) { KEY } else { below }
            },
        );
    }
}

#[test]
fn a_clear_shows_wherever_the_next_call_lets_it() {
    let colors = [1, KEY.to_rgb565(), 2, 3];
    let opaque = Bitmap::new(2, 2, &colors);
    let glassy = opaque.with_alpha(&[0, 90, 255, 255]);
    let whole = Sprite::new(&opaque);
    type Call<'a> = &'a dyn Fn(&mut dyn GXGraphics);
    let calls: [Call; 11] = [
        &|_| {},
        &|g| g.clear(Color::RED),
        &|g| g.clipped(Rect::new(0, 0, 1, 2)).clear(Color::RED),
        &|g| g.blend_rect(Rect::new(0, 0, 2, 2), Color::RED, 254),
        &|g| g.draw_bitmap(&opaque, 0, 0),
        &|g| g.draw_bitmap(&opaque, 1, 0),
        &|g| g.draw_bitmap(&glassy, 0, 0),
        &|g| g.draw_sprite(&whole.key(KEY), 0, 0),
        &|g| g.draw_sprite(&whole.dest_key(Color::BLUE), 0, 0),
        &|g| g.draw_sprite(&whole.opacity(100), 0, 0),
        &|g| g.draw_sprite(&whole.stretch(3, 1).rotate(45), 0, 0),
    ];
    for call in calls {
        // A surface's own graphics never put off a clear.
        let mut expected = Surface::new(2, 2);
        expected.graphics().clear(Color::BLUE);
        call(&mut expected.graphics());
        let scene = |g: &mut dyn GXGraphics| {
            g.clear(Color::BLUE);
            call(g);
        };
        check((2, 2), scene, |x, y, _| expected.pixel(x, y).unwrap());
    }
}

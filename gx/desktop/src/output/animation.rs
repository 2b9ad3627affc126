//! A looping GIF that holds only what changed.
//!
//! It uses `gif`, the encoder inside `image`, directly: `image` can only write whole frames.

use std::io::Write;

use gif::{DisposalMethod, Encoder, EncodingError, Frame, Repeat};
use gx::{Color, Rect};

use crate::WIDTH;

/// A tick in a GIF's hundredths of a second.
const TICK_DELAY: u16 = 2;
/// A picture is held for two ticks at least. 25 a second looks smooth, at half the size of 50.
const LEAST_DELAY: u16 = 2 * TICK_DELAY;
/// From 1 to 30: how coarsely a picture of more than 256 colours is sampled for its palette.
const QUANTIZER_SPEED: i32 = 4;

pub(super) struct Animation<W: Write> {
    encoder: Encoder<W>,
    /// The screen as a viewer has it once `pending` is shown. Empty before the first picture.
    shown: Vec<u16>,
    /// The latest picture, whose delay is still growing.
    pending: Option<Frame<'static>>,
}

impl<W: Write> Animation<W> {
    pub(super) fn new(writer: W) -> Result<Self, EncodingError> {
        let mut encoder = Encoder::new(writer, gx::WIDTH as u16, gx::HEIGHT as u16, &[])?;
        encoder.set_repeat(Repeat::Infinite)?;
        Ok(Self { encoder, shown: Vec::new(), pending: None })
    }

    pub(super) fn add_tick(&mut self, pixels: &[u16]) -> Result<(), EncodingError> {
        if let Some(pending) = &mut self.pending
            && (pending.delay < LEAST_DELAY || pixels == self.shown)
            && let Some(longer) = pending.delay.checked_add(TICK_DELAY)
        {
            pending.delay = longer;
            return Ok(());
        }
        let picture = self.difference(pixels);
        self.shown = pixels.to_vec();
        self.pending.replace(picture).map_or(Ok(()), |done| self.encoder.write_frame(&done))
    }

    /// `last` is the only picture if no tick ran.
    pub(super) fn finish(mut self, last: &[u16]) -> Result<(), EncodingError> {
        let picture = self.pending.take().unwrap_or_else(|| self.difference(last));
        self.encoder.write_frame(&picture)?;
        Ok(self.encoder.into_inner()?.flush()?)
    }

    /// The box around the changed pixels, with the others in it clear.
    fn difference(&self, pixels: &[u16]) -> Frame<'static> {
        let changed = |index: &usize| self.shown.get(*index) != Some(&pixels[*index]);
        let dot = |index: usize| Rect::new((index % WIDTH) as i32, (index / WIDTH) as i32, 1, 1);
        let area = (0..pixels.len()).filter(changed).map(dot).reduce(Rect::union).unwrap_or(dot(0));
        let rows = (area.y..area.bottom()).map(|y| y as usize * WIDTH + area.x as usize);
        let mut rgba =
            Vec::from_iter(rows.flat_map(|start| start..start + area.width as usize).flat_map(|index| {
                let [red, green, blue] = Color::from_rgb565(pixels[index]).to_rgb888();
                if changed(&index) { [red, green, blue, u8::MAX] } else { [0; 4] }
            }));
        let picture =
            Frame::from_rgba_speed(area.width as u16, area.height as u16, &mut rgba, QUANTIZER_SPEED);
        Frame {
            left: area.x as u16,
            top: area.y as u16,
            delay: TICK_DELAY,
            dispose: DisposalMethod::Keep,
            ..picture
        }
    }
}

#[cfg(test)]
mod tests {
    use image::AnimationDecoder;
    use image::codecs::gif::GifDecoder;

    use super::*;

    #[test]
    fn it_plays_the_right_pictures_at_the_right_speed() {
        let screen =
            |dot: usize| Vec::from_iter((0..WIDTH * 320).map(|at| if at == dot { 0xFFFF } else { 0x001F }));
        let mut bytes = Vec::new();
        let mut animation = Animation::new(&mut bytes).unwrap();
        for dot in [0, 1, 500, 500, 500, 500, 500, 9000, 9001] {
            animation.add_tick(&screen(dot)).unwrap();
        }
        animation.finish(&screen(9001)).unwrap();

        let frames =
            GifDecoder::new(std::io::Cursor::new(bytes)).unwrap().into_frames().collect_frames().unwrap();
        let seen = Vec::from_iter(frames.iter().map(|frame| {
            let not_blue =
                frame.buffer().pixels().enumerate().filter(|(_, pixel)| pixel.0 != [0, 0, 255, 255]);
            (Vec::from_iter(not_blue.map(|(at, _)| at)), std::time::Duration::from(frame.delay()).as_millis())
        }));
        assert_eq!(seen, [(vec![0], 40), (vec![500], 100), (vec![9000], 40)]);
    }
}

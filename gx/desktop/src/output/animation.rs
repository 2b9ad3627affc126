//! A looping GIF that holds only what changed.
//!
//! It uses `gif`, the encoder inside `image`, directly: `image` can only write whole frames.

use gif::{DisposalMethod, Encoder, Frame, Repeat};
use gx::Size;

use super::Tape;
use crate::{Error, patches};

/// A tick in a GIF's hundredths of a second.
const TICK_DELAY: u16 = 2;
/// A picture is held for two ticks at least. 25 a second looks smooth, at half the size of 50.
const LEAST_DELAY: u16 = 2 * TICK_DELAY;
/// From 1 to 30: how coarsely a picture of more than 256 colours is sampled for its palette.
const QUANTIZER_SPEED: i32 = 4;
/// The byte that ends a GIF.
const TRAILER: &[u8] = b";";
/// Where a picture's delay is: in the graphic control extension that it starts with.
const DELAY_OFFSET: usize = 4;

pub(super) struct Animation {
    /// Its ending is the latest picture, whose delay is still growing, and the trailer.
    pub(super) tape: Tape,
    encoder: Encoder<Vec<u8>>,
    width: usize,
    /// The screen as a viewer has it after the latest picture. Empty before the first.
    shown: Vec<u16>,
    delay: Option<u16>,
}

impl Animation {
    pub(super) fn new(mut tape: Tape, size: Size) -> Result<Self, Error> {
        let encoder = Encoder::new(Vec::new(), size.width as u16, size.height as u16, &[]);
        let encoder = encoder.and_then(|mut encoder| encoder.set_repeat(Repeat::Infinite).map(|()| encoder));
        let mut encoder = encoder.map_err(|cause| Error::writing(tape.path(), cause))?;
        tape.append(&std::mem::take(encoder.get_mut()))?;
        Ok(Self { tape, encoder, width: size.width as usize, shown: Vec::new(), delay: None })
    }

    pub(super) fn add_tick(&mut self, pixels: &[u16]) -> Result<(), Error> {
        let held = self.delay.filter(|&delay| delay < LEAST_DELAY || pixels == self.shown);
        if let Some(longer) = held.and_then(|delay| delay.checked_add(TICK_DELAY)) {
            self.delay = Some(longer);
            return self.tape.patch_ending(DELAY_OFFSET, &longer.to_le_bytes());
        }
        let picture = self.difference(pixels);
        self.encoder.write_frame(&picture).map_err(|cause| Error::writing(self.tape.path(), cause))?;
        pixels.clone_into(&mut self.shown);
        self.delay = Some(TICK_DELAY);
        let mut ending = std::mem::take(self.encoder.get_mut());
        ending.extend(TRAILER);
        self.tape.advance(TRAILER.len(), ending)
    }

    /// `last` is the only picture if no tick ran.
    pub(super) fn finish(mut self, last: &[u16]) -> Result<(), Error> {
        if self.delay.is_none() {
            self.add_tick(last)?;
        }
        self.tape.finish()
    }

    /// The box around the changed pixels, with the others in it clear.
    fn difference(&self, pixels: &[u16]) -> Frame<'static> {
        let (area, mut rgba) = patches::overlay(&self.shown, pixels, self.width);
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
            |dot: usize| Vec::from_iter((0..97 * 101).map(|at| if at == dot { 0xFFFF } else { 0x001F }));
        let file = tempfile::NamedTempFile::new().unwrap();
        let mut animation = Animation::new(Tape::create(file.path()).unwrap(), Size::new(97, 101)).unwrap();
        for dot in [0, 1, 500, 500, 500, 500, 500, 9000, 9001] {
            animation.add_tick(&screen(dot)).unwrap();
        }
        // The file is whole without being finished.
        let bytes = std::fs::read(file.path()).unwrap();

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

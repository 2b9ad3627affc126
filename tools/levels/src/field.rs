//! Reads the value of one field.

use std::fmt::Display;

use gx::Color;

use crate::limits;
use crate::problem::{Fault, count, quote};

/// A field's text, without the space around it.
#[derive(Clone, Copy)]
pub(crate) struct Field<'a> {
    pub(crate) name: &'static str,
    pub(crate) line: usize,
    pub(crate) text: &'a str,
}

impl Field<'_> {
    /// Blames this field and its value.
    pub(crate) fn fault(self, cause: impl Display) -> Fault {
        if self.text.is_empty() {
            return Fault::at(self.line, format!("`{}` is empty", self.name));
        }
        Fault::at(self.line, format!("`{}` {}: {cause}", self.name, quote(self.text)))
    }

    pub(crate) fn whole_number(self) -> Result<i32, Fault> {
        whole_number(self.text).map_err(|cause| self.fault(cause))
    }

    /// A position or a length.
    pub(crate) fn pixels(self) -> Result<i32, Fault> {
        let pixels = self.whole_number()?;
        if !(-limits::DISTANCE..=limits::DISTANCE).contains(&pixels) {
            return Err(self.fault(format!("past the limit of {} pixels", limits::DISTANCE)));
        }
        Ok(pixels)
    }

    /// Pixels a second.
    pub(crate) fn speed(self) -> Result<f32, Fault> {
        let speed = number(self.text).map_err(|cause| self.fault(cause))?;
        if speed < 0.0 {
            return Err(self.fault("a speed cannot be negative"));
        }
        if speed > f64::from(limits::SPEED) {
            return Err(self.fault(format!("past the limit of {} pixels a second", limits::SPEED)));
        }
        Ok(speed as f32)
    }

    pub(crate) fn color(self) -> Result<Color, Fault> {
        let channel = |text| whole_number(text).ok().and_then(|value| u8::try_from(value).ok());
        match self.items().map(channel).collect::<Vec<_>>()[..] {
            [Some(red), Some(green), Some(blue)] => Ok(Color::rgb(red, green, blue)),
            _ => Err(self.fault("write a colour as R,G,B, each from 0 to 255, such as 255,200,0")),
        }
    }

    /// The number of one of the level's `images`.
    pub(crate) fn image_index(self, images: usize) -> Result<usize, Fault> {
        let index = usize::try_from(self.whole_number()?).ok().filter(|&index| index < images);
        let have = count(images, "image");
        index.ok_or_else(|| self.fault(format!("the level has {have}, numbered from 0 to {}", images - 1)))
    }

    pub(crate) fn list(self) -> Result<Vec<i32>, Fault> {
        let read = |(index, item): (usize, &str)| {
            whole_number(item).map_err(|_| {
                let (name, place) = (self.name, index + 1);
                let cause = if item.is_empty() {
                    format!("entry {place} of `{name}` is empty: write -1 for a gap")
                } else {
                    let item = quote(item);
                    format!("entry {place} of `{name}` is {item}: write whole numbers with commas between")
                };
                Fault::at(self.line, cause)
            })
        };
        self.items().enumerate().map(read).collect()
    }

    /// The comma-separated parts. A comma may follow the last.
    fn items(&self) -> impl Iterator<Item = &str> {
        self.text.split_terminator(',').map(str::trim)
    }
}

fn number(text: &str) -> Result<f64, &'static str> {
    // Word processors turn a hyphen into a minus sign or a dash.
    let text = text.replace(['\u{2212}', '\u{2013}'], "-");
    match text.parse::<f64>() {
        Ok(number) if number.is_finite() => Ok(number),
        _ if text.contains(',') => Err("write a point for a fraction, and no comma in a number"),
        _ => Err("this is not a number"),
    }
}

fn whole_number(text: &str) -> Result<i32, &'static str> {
    let number = number(text)?;
    if number.fract() != 0.0 {
        return Err("write a whole number");
    }
    i32::try_from(number as i64).map_err(|_| "this number is too large")
}

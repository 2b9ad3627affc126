//! Places a level's field, paddle and ball on the screen, and refuses what could not be played.

use gx::{Color, Rect};

use crate::images::ImageFile;
use crate::limits;
use crate::problem::{Fault, Warnings};
use crate::records::{Kind, Record, Records};
use crate::rows::{self, Block};

/// A level in screen pixels. Images are numbered as in its file.
pub(crate) struct Layout {
    pub(crate) area: Area,
    pub(crate) paddle: Paddle,
    pub(crate) ball: Ball,
    pub(crate) blocks: Vec<Block>,
}

pub(crate) struct Area {
    pub(crate) rect: Rect,
    pub(crate) background: Option<usize>,
    /// Width and colour.
    pub(crate) border: Option<(i32, Color)>,
    pub(crate) text_color: Color,
}

pub(crate) struct Paddle {
    pub(crate) rect: Rect,
    pub(crate) image: usize,
    pub(crate) move_rate: f32,
    pub(crate) max_velocity_modifier: f32,
    pub(crate) no_effect_width: i32,
}

pub(crate) struct Ball {
    pub(crate) rect: Rect,
    pub(crate) image: usize,
    pub(crate) velocity: f32,
}

impl Layout {
    pub(crate) fn of(
        records: &Records<'_>,
        images: &[ImageFile<'_>],
        warnings: &mut Warnings,
    ) -> Result<Self, Fault> {
        let area = area(records.one(Kind::GameArea, warnings)?, images)?;
        let paddle = paddle(records.one(Kind::Paddle, warnings)?, images, area.rect)?;
        let field = area.rect;
        let reach = Rect::new(field.x, field.y, field.width, paddle.rect.y - field.y);
        let ball = ball(records.one(Kind::Ball, warnings)?, images, field, reach)?;
        let blocks = rows::blocks(records, images, &rows::Stage { reach, ball: ball.rect }, warnings)?;
        Ok(Self { area, paddle, ball, blocks })
    }

    /// The numbers of the images that get drawn, with repeats.
    pub(crate) fn images(&self) -> impl Iterator<Item = usize> {
        let blocks = self.blocks.iter().map(|block| block.image);
        self.area.background.into_iter().chain([self.paddle.image, self.ball.image]).chain(blocks)
    }
}

fn area(record: &Record<'_>, images: &[ImageFile<'_>]) -> Result<Area, Fault> {
    let (x, width) = span(record, "X", "Width", gx::SCREEN.width)?;
    let (y, height) = span(record, "Y", "Height", gx::SCREEN.height)?;
    let image = record.field("ImageIndex")?;
    let background = match image.whole_number()? {
        ..0 => None,
        _ => Some(image.image_index(images.len())?),
    };
    let border = match record.field("BorderWidth")?.pixels()? {
        ..=0 => None,
        width => Some((width, record.field("BorderColor")?.color()?)),
    };
    let text_color = record.field("TextColor")?.color()?;
    Ok(Area { rect: Rect::new(x, y, width, height), background, border, text_color })
}

/// The field's start and length along one side of the screen.
fn span(record: &Record<'_>, start: &str, length: &str, screen: i32) -> Result<(i32, i32), Fault> {
    let (start_field, length_field) = (record.field(start)?, record.field(length)?);
    let (start, length) = (start_field.pixels()?, length_field.pixels()?);
    let off_screen = || {
        let (axis, end) = (start_field.name, start + length);
        format!("the field is off the screen: its {axis} runs from {start} to {end}, outside 0 to {screen}")
    };
    if length <= 0 {
        Err(length_field.fault("the field has no room to play in"))
    } else if !(0..screen).contains(&start) {
        Err(start_field.fault(off_screen()))
    } else if start + length > screen {
        Err(length_field.fault(off_screen()))
    } else {
        Ok((start, length))
    }
}

/// Where the paddle or the ball starts, and its image.
fn start(record: &Record<'_>, images: &[ImageFile<'_>], field: Rect) -> Result<(Rect, usize), Fault> {
    let image = record.field("ImageIndex")?.image_index(images.len())?;
    let ImageFile { width, height, .. } = images[image];
    let x = field.x + ((field.width - width) >> 1);
    let y = field.bottom() - record.field("YOffset")?.pixels()?;
    Ok((Rect::new(x, y, width, height), image))
}

fn paddle(record: &Record<'_>, images: &[ImageFile<'_>], field: Rect) -> Result<Paddle, Fault> {
    let (rect, image) = start(record, images, field)?;
    if rect.width > field.width {
        let cause = format!("the paddle is {} pixels wide, in a field of {}", rect.width, field.width);
        return Err(record.field("ImageIndex")?.fault(cause));
    }
    let offset = record.field("YOffset")?;
    if rect.y <= field.y {
        return Err(offset.fault(format!("the paddle is above the field, which is {} high", field.height)));
    }
    if rect.y > field.bottom() || rect.y >= gx::SCREEN.height {
        return Err(offset.fault("the paddle is below the field: the offset counts up from its bottom"));
    }
    let rate = record.field("MoveRate")?;
    let move_rate = rate.speed()?;
    if move_rate < limits::SLOWEST_SPEED && rect.width < field.width {
        return Err(rate.fault(does_not_move("paddle")));
    }
    let max_velocity_modifier = record.field("MaxVelocityModifier")?.speed()?;
    let no_effect_width = record.field("NoEffectWidth")?.pixels()?.max(0);
    Ok(Paddle { rect, image, move_rate, max_velocity_modifier, no_effect_width })
}

/// `reach` is the part of the `field` above the paddle.
fn ball(record: &Record<'_>, images: &[ImageFile<'_>], field: Rect, reach: Rect) -> Result<Ball, Fault> {
    let (rect, image) = start(record, images, field)?;
    if rect.width >= reach.width || rect.height >= reach.height {
        return Err(record.field("ImageIndex")?.fault(format!(
            "the ball is {}x{} pixels and cannot move in the {}x{} above the paddle",
            rect.width, rect.height, reach.width, reach.height
        )));
    }
    if rect.y < reach.y || rect.bottom() > reach.bottom() {
        let place = if rect.y < reach.y { "above the field" } else { "below the paddle's top" };
        let lowest = field.height - reach.height + rect.height;
        let cause = format!("the ball starts {place}: write {lowest} to {}", field.height);
        return Err(record.field("YOffset")?.fault(cause));
    }
    let speed = record.field("Velocity")?;
    let velocity = speed.speed()?;
    if velocity < limits::SLOWEST_SPEED {
        return Err(speed.fault(does_not_move("ball")));
    }
    Ok(Ball { rect, image, velocity })
}

fn does_not_move(what: &str) -> String {
    format!("the {what} does not move: write at least {} pixels a second", limits::SLOWEST_SPEED)
}

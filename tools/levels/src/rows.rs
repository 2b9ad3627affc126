//! Lays out the rows of blocks.

use gx::Rect;

use crate::images::ImageFile;
use crate::limits;
use crate::problem::{Fault, Warnings, count};
use crate::records::{Kind, Record, Records};

/// The entry of `Blocks` that leaves a gap on purpose.
const GAP: i32 = -1;

#[derive(Clone, Copy)]
pub(crate) struct Block {
    pub(crate) rect: Rect,
    pub(crate) points: i32,
    pub(crate) hits: u8,
    pub(crate) image: usize,
}

/// What the blocks are placed among.
pub(crate) struct Stage {
    /// The field above the paddle: everywhere that the ball can go.
    pub(crate) reach: Rect,
    /// Where the ball starts.
    pub(crate) ball: Rect,
}

/// Every block of the level, in file order.
pub(crate) fn blocks(
    records: &Records<'_>,
    images: &[ImageFile<'_>],
    stage: &Stage,
    warnings: &mut Warnings,
) -> Result<Vec<Block>, Fault> {
    let rows = records.all(Kind::Row)?;
    let definitions = records.all(Kind::BlockDefinition)?;
    let definitions: Vec<_> =
        definitions.iter().map(|record| definition(record, images)).collect::<Result<_, _>>()?;

    let mut blocks = Vec::new();
    for row in &rows {
        blocks.extend(place(row, &definitions, stage, warnings)?);
        if blocks.len() > limits::BLOCKS {
            let cause = format!("this row takes the level past the limit of {} blocks", limits::BLOCKS);
            return Err(Fault::at(row.line, cause));
        }
    }
    if blocks.is_empty() {
        let cause = "the level has no blocks: every entry of `Blocks` is a gap or past the field's edge";
        return Err(Fault::at(rows[0].field("Blocks")?.line, cause));
    }
    Ok(blocks)
}

/// A block that has yet to be moved into place.
fn definition(record: &Record<'_>, images: &[ImageFile<'_>]) -> Result<Block, Fault> {
    let points = record.field("Points")?.whole_number()?;
    let hits = record.field("HitsToDestroy")?;
    let too_many = |_| hits.fault(format!("past the limit of {} hits", u8::MAX));
    let hits = u8::try_from(hits.whole_number()?.max(1)).map_err(too_many)?;
    let image = record.field("ImageIndex")?.image_index(images.len())?;
    Ok(Block { rect: Rect::new(0, 0, images[image].width, images[image].height), points, hits, image })
}

fn place(
    row: &Record<'_>,
    definitions: &[Block],
    stage: &Stage,
    warnings: &mut Warnings,
) -> Result<Vec<Block>, Fault> {
    // Gaps may carry the position far outside the range of a block's.
    let mut x = i64::from(stage.reach.x + row.field("X")?.pixels()?);
    let y = stage.reach.y + row.field("Y")?.pixels()?;
    let space = i64::from(row.field("XSpace")?.pixels()?);
    let gap_width = i64::from(row.field("XWidth")?.pixels()?);
    let list = row.field("Blocks")?;

    let mut blocks = Vec::new();
    for (place, number) in (1..).zip(list.list()?) {
        let mut warn = |cause: &str| warnings.add(list.line, format!("entry {place} of `Blocks` {cause}"));
        let Some(&block) = usize::try_from(number).ok().and_then(|number| definitions.get(number)) else {
            if number != GAP {
                let have = count(definitions.len(), "block definition");
                warn(&format!("is {number}, but the level has {have}, numbered from 0: it leaves a gap"));
            }
            x += gap_width + space;
            continue;
        };
        let Rect { width, height, .. } = block.rect;
        let overhang = x + i64::from(width) - i64::from(stage.reach.right());
        if overhang > 0 {
            warn(&format!("would pass the field's right edge by {overhang} px: the row ends before it"));
            break;
        }
        if x < -i64::from(limits::DISTANCE) {
            return Err(list.fault(format!("the row runs past the limit of {} pixels", limits::DISTANCE)));
        }
        let rect = Rect::new(x as i32, y, width, height);
        if !rect.intersects(stage.reach) {
            warn(&format!("is at {x},{y}, where the ball cannot reach it: the level cannot be cleared"));
        } else if rect.intersects(stage.ball) {
            warn("is under the ball's start: it is ignored until the ball has left it");
        }
        blocks.push(Block { rect, ..block });
        x += i64::from(width) + space;
    }
    Ok(blocks)
}

//! How long a row's bytes take to move when nothing is clipped, chosen or converted.

use std::hint::black_box;

use rows::{Row, SCREEN_PIXELS, Step, Work};

use crate::{Canvas, Contender};

pub(crate) const MEMCPY: &str = "memcpy";

/// Copies as many bytes as the row writes, in one piece. There is none for a row that works out its pixels.
pub(crate) fn memcpy(row: &Row, canvas: Canvas) -> Option<Contender> {
    let source = match row.work {
        Work::Draw([(Step::Clear | Step::Fill(_) | Step::Copy(_), _)]) => {
            vec![1u8; 2 * (row.size.width * row.size.height) as usize]
        }
        Work::Present(scale) => vec![1; 4 * SCREEN_PIXELS * scale * scale],
        Work::Draw(_) => return None,
    };
    Some(Contender::new(MEMCPY, move |places| {
        canvas.with(|screen, window| {
            let memory: &mut [u8] = if source.len() <= size_of_val(screen) {
                bytemuck::cast_slice_mut(screen)
            } else {
                bytemuck::cast_slice_mut(window)
            };
            places
                .iter()
                .for_each(|_| black_box(&mut memory[..source.len()]).copy_from_slice(black_box(&source)));
        });
    }))
}

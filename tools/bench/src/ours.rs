//! Our three backends, through the public `dyn GXGraphics`.

use std::hint::black_box;

use gx::backend::{Backend, GapiDraw, Gdi, Gx, InstructionSet, Strip};
use rows::{Row, SCREEN_PIXELS, Work};

use crate::{Canvas, Contender};

pub(crate) fn instruction_set(name: &str) -> Result<InstructionSet, String> {
    let name_of = |set: &InstructionSet| set.name().trim_start_matches("gx-").to_owned();
    InstructionSet::available().find(|set| name_of(set) == name).ok_or_else(|| {
        let names = Vec::from_iter(InstructionSet::available().map(|set| name_of(&set)));
        format!("this processor has {}", names.join(", "))
    })
}

/// The GX backend comes first.
pub(crate) fn contenders(row: &Row, canvas: Canvas, instructions: Option<InstructionSet>) -> Vec<Contender> {
    match row.work {
        Work::Draw(_) => vec![
            instructions
                .map_or_else(|| drawing("gx", Gx, row, canvas), |set| drawing("gx", set, row, canvas)),
            drawing("gapidraw", GapiDraw::new(), row, canvas),
            drawing("gdi", Gdi::new(), row, canvas),
        ],
        Work::Present(scale) => vec![Contender::new("gx", move |places| {
            let (width, length) = (gx::WIDTH as usize, SCREEN_PIXELS * scale * scale);
            let set = instructions.unwrap_or_else(InstructionSet::best);
            for _ in places {
                canvas.with(|screen, window| {
                    let (width, scale) = black_box((width, scale));
                    gx_desktop::enlarge_with(set, screen, width, scale, &mut window[..length]);
                });
            }
        })],
    }
}

fn drawing(name: &'static str, mut backend: impl Backend + 'static, row: &Row, canvas: Canvas) -> Contender {
    let steps = row.steps();
    // A call that covers the screen is a frame of its own, so a backend cannot drop it in favour of the next.
    let calls_per_render = if row.covers_screen() { 1 } else { usize::MAX };
    Contender::new(name, move |places| {
        for places in places.chunks(calls_per_render) {
            canvas.with(|screen, _| {
                backend.render(Strip::new(gx::SCREEN.size(), gx::SCREEN, screen), &mut |g| {
                    rows::draw(black_box(g), steps, places);
                });
            });
        }
    })
}

//! A fourth backend, made of public items alone.

use gx::backend::{Backend, Span, Strip, View};
use gx::{Color, GXGraphics, Rect, Session};
use gx_desktop::{Host, Options};

use crate::recorded_bus::{Bus, panel};
use crate::support::{read_trace, repo, trace};

/// Draws in 24-bit memory of its own, as a backend for a desktop library would, and converts when it is done.
#[derive(Default)]
struct TrueColor {
    memory: Vec<[u8; 3]>,
}

struct Canvas<'a> {
    memory: &'a mut [[u8; 3]],
    area: Rect,
    view: View,
}

impl GXGraphics for Canvas<'_> {
    fn view(&self) -> &View {
        &self.view
    }

    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    fn write_span(&mut self, span: &Span<'_>) {
        let start = (span.y() - self.area.y) * self.area.width + span.x() - self.area.x;
        for (index, pixel) in self.memory[start as usize..][..span.colors().len()].iter_mut().enumerate() {
            *pixel = span.over(index, narrow(*pixel)).to_rgb888();
        }
    }
}

impl Backend for TrueColor {
    fn name(&self) -> &str {
        "true-color"
    }

    fn render(&mut self, mut strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
        self.memory.resize(strip.pixels_mut().len(), [0; 3]);
        scene(&mut Canvas { memory: &mut self.memory, area: strip.area(), view: strip.view() });
        for (pixel, &wide) in strip.pixels_mut().iter_mut().zip(&self.memory) {
            *pixel = narrow(wide).to_rgb565();
        }
    }
}

fn narrow([red, green, blue]: [u8; 3]) -> Color {
    Color::rgb(red, green, blue)
}

#[test]
fn it_passes_the_kit() {
    gx_conform::check(&mut TrueColor::default()).assert_passed();
}

#[test]
fn it_matches_a_trace_on_the_desktop() {
    let (dir, replay) = (tempfile::tempdir().unwrap(), repo("tests/replays/bust-this.replay"));
    let (replay, output) = (replay.to_str().unwrap(), dir.path().join("trace.jsonl"));
    let run = ["--replay", replay];
    let args = ["--headless", "--backend", "true-color", "--trace", output.to_str().unwrap()];
    let host = Host::new(&bust_this::CARTRIDGE).with_backend(TrueColor::default());
    host.run(&Options::from_args(args.into_iter().chain(run)).unwrap()).unwrap();
    crate::assert_same_trace(&trace("bust-this", run), &read_trace(&output), "true-color");
}

#[test]
fn it_runs_under_the_panel_layer() {
    let (bus, mut buffer, mut backend) = (Bus::default(), [0; 240 * 16], TrueColor::default());
    let mut panel = panel(&bus, &mut buffer);
    let replay = gx_desktop::read_replay(repo("tests/replays/bust-this.replay")).unwrap();
    let mut session = Session::new(&bust_this::CARTRIDGE, replay.setup());
    for tick in 0..400 {
        replay.events.iter().filter(|event| event.0 == tick).for_each(|&(_, event)| session.send(event));
        session.tick();
        panel.show(&mut backend, &mut |g| session.draw(g)).unwrap();
        if tick % 50 == 49 {
            assert!(bus.picture().pixels() == gx_desktop::testing::screen(&session).pixels(), "tick {tick}");
        }
    }
}

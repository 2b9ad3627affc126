//! Times a real frame of Bust This against a copy of the screen.

use std::hint::black_box;

use gx::backend::{Backend, Gx, Strip};
use gx::{Point, Session, Setup, Value};
use rows::SCREEN_PIXELS;

use crate::report::{grouped, print_heading, print_json, print_row};
use crate::timing::{self, Times};
use crate::{Canvas, Contender};

pub(crate) const NAME: &str = "bust-this";
const LEVELS: u32 = 10;
/// Ample time for the demo player to serve.
const MOST_TICKS: u32 = 1000;

pub(crate) fn run(canvas: Canvas, is_json: bool) {
    let names = Vec::from_iter((1..=LEVELS).map(|level| &*format!("{NAME}-{level}").leak()));
    let frames = names.iter().zip(1..).map(|(name, level)| frame(name, level, canvas));
    let source = vec![1; SCREEN_PIXELS];
    let copy = Contender::new("memcpy", move |places| {
        places.iter().for_each(|_| canvas.with(|screen, _| screen.copy_from_slice(black_box(&source))));
    });
    let times = timing::race(&mut Vec::from_iter(frames.chain([copy])), &[Point::default()]);
    let copy = times.get("memcpy").expect("it ran");
    if is_json {
        for &(name, nanos) in &times.0[..names.len()] {
            print_json(name, &Times(vec![("gx", nanos), ("memcpy", copy)]));
        }
        return;
    }
    print_heading(["Bust This frame", "gx", "memcpy", "gx / memcpy"]);
    for (level, &(_, nanos)) in (1..=LEVELS).zip(&times.0) {
        print_row([format!("Level {level}"), grouped(nanos), grouped(copy), format!("{:.2}", nanos / copy)]);
    }
}

/// A level as play starts, with all of its blocks.
fn frame(name: &'static str, level: u32, canvas: Canvas) -> Contender {
    let mut session = Session::new(&bust_this::CARTRIDGE, Setup::new(1).with_level(level));
    while session.game().state().get("mode") != Some(&Value::from("playing")) {
        assert!(session.ticks() < MOST_TICKS, "the demo player did not start level {level}");
        session.demo_events().for_each(|event| session.send(event));
        session.tick();
    }
    Contender::new(name, move |places| {
        for _ in places {
            canvas.with(|screen, _| {
                Gx.render(Strip::new(gx::SCREEN.size(), gx::SCREEN, screen), &mut |g| session.draw(g));
            });
        }
    })
}

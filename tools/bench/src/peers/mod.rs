//! The other libraries. Those in C are loaded at run time, so the workspace builds without them.

#![expect(unsafe_code, reason = "the peers are C libraries")]

mod library;
mod pixels;
mod pixman;
mod sdl;

use std::path::Path;

use anyhow::{Context, Result};
use gx::Point;
use rows::{EYE, Row, Step, embedded};

use crate::{Canvas, Contender};
use library::Library;
use sdl::Version;

/// Draws one step at a place.
type Action = Box<dyn FnMut(Point)>;

pub(crate) struct Peers {
    sdl2: Option<Library>,
    sdl3: Option<Library>,
    pixman: Option<Library>,
}

impl Peers {
    pub(crate) fn load(sdl3: Option<&Path>) -> Result<Self> {
        let named =
            |path: &Path| Library::open(path).with_context(|| format!("cannot load {}", path.display()));
        Ok(Self {
            sdl2: Library::find("SDL2-2.0"),
            sdl3: sdl3.map(named).transpose()?.or_else(|| Library::find("SDL3")),
            pixman: Library::find("pixman-1"),
        })
    }

    pub(crate) fn missing(&self) -> impl Iterator<Item = &'static str> {
        let libraries = [("sdl2", self.sdl2), ("sdl3", self.sdl3), ("pixman", self.pixman)];
        libraries.into_iter().filter(|(_, library)| library.is_none()).map(|(name, _)| name)
    }

    /// Each peer that can draw the row, in each of its modes.
    pub(crate) fn contenders(&self, row: &Row, canvas: Canvas) -> Vec<Contender> {
        let mut contenders = Vec::new();
        for (library, version) in [(self.sdl2, Version::Two), (self.sdl3, Version::Three)] {
            contenders.extend(
                library.into_iter().flat_map(|library| sdl::contenders(library, version, row, canvas)),
            );
        }
        contenders
            .extend(self.pixman.into_iter().flat_map(|library| pixman::contenders(library, row, canvas)));
        let steps = row.steps();
        if embedded::can_draw(steps) {
            contenders.push(Contender::new("embedded-graphics", move |places| {
                canvas
                    .with(|screen, _| places.iter().for_each(|&place| embedded::draw(screen, steps, place)));
            }));
        }
        contenders
    }
}

/// The place on the plane's picture that a place on the screen shows, in texels.
fn on_plane(x: f64, y: f64) -> [f64; 2] {
    let [u, v, w] = plane_matrix().map(|[across, down, start]| across * x + down * y + start);
    [u / w, v / w]
}

/// The same in homogeneous coordinates.
fn plane_matrix() -> [[f64; 3]; 3] {
    let [x, y, height] = [EYE.over.x, EYE.over.y, EYE.height].map(|length| f64::from(length) / 256.0);
    let [east, south] =
        [EYE.forward.0, EYE.forward.1].map(|part| height * f64::from(part) / f64::from(gx::Eye::UNIT));
    let (middle, horizon, focus) =
        (f64::from(EYE.center.x) + 0.5, f64::from(EYE.center.y), f64::from(EYE.focus));
    [
        [-south, x, east * focus + south * middle - x * horizon],
        [east, y, south * focus - east * middle - y * horizon],
        [0.0, 1.0, -horizon],
    ]
}

/// Prepares a row's work as one action, or gives `None` if a step is beyond the peer.
fn prepare(row: &Row, mut step: impl FnMut(Step) -> Option<Action>) -> Option<Action> {
    if let [(only, None)] = row.steps() {
        return step(*only);
    }
    let mut actions: Vec<_> =
        row.steps().iter().map(|&(each, at)| Some((step(each)?, at))).collect::<Option<_>>()?;
    Some(Box::new(move |place| actions.iter_mut().for_each(|(action, at)| action(at.unwrap_or(place)))))
}

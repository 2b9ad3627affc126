//! Tests that play a replay and compare the screen with a golden picture.
//!
//! ```no_run
//! # fn test(cartridge: &'static gx::Cartridge) {
//! use gx_desktop::testing::{assert_golden, play, screen};
//!
//! let session = play(cartridge, "tests/first-level.replay");
//! assert_golden(&screen(&session), "tests/first-level.png");
//! # }
//! ```

use std::path::Path;

use gx::backend::{Backend, Gx, Strip};
use gx::{Cartridge, Rect, Session, Size, Surface};
use gx_host::{Play, Player};

use crate::output::Picture;
use crate::replay::read_for;
use crate::save_png;

/// The height of the strips that each frame is also drawn in.
const STRIP_ROWS: i32 = 16;

/// Plays a replay file to its end. It draws each frame whole, as a window does, and again in strips, as a board does.
///
/// A replay that was recorded with other assets gets a warning on standard error.
///
/// # Panics
/// If the file is not a replay of this game, on a screen that it takes. Also if drawing changes the game's
/// [state](gx::Game::state), or the two pictures of a frame differ. They are then left beside the replay, as
/// `NAME.whole.actual.png` and `NAME.strips.actual.png`.
#[track_caller]
pub fn play(cartridge: &Cartridge, replay: impl AsRef<Path>) -> Session {
    let path = replay.as_ref();
    let replay =
        read_for(cartridge, cartridge.sources_checksum(), path).unwrap_or_else(|error| panic!("{error}"));
    let ticks = replay.ticks();
    let mut play = Play::new(cartridge, replay.setup(), Player::Replay(replay.events));
    for tick in 0..ticks {
        play.gather([]);
        play.tick();
        if let Err(fault) = check_drawing(&play.session, path) {
            panic!(
                "on tick {tick} of {}, {fault}. A board calls `draw` once for each strip, and may skip a frame. So `draw` \
                 cannot change anything, such as a Cell, or place anything by `g.clip()`: use `g.size()` for that",
                path.display()
            );
        }
    }
    play.session
}

fn check_drawing(session: &Session, replay: &Path) -> Result<(), String> {
    let state = session.game().state();
    let (whole, strips) = (screen(session), screen_in_strips(session));
    if whole.pixels() != strips.pixels() {
        let mut fault = String::from("the frame differs when it is drawn in strips");
        for (picture, ending) in [(whole, "whole.actual.png"), (strips, "strips.actual.png")] {
            let path = replay.with_extension(ending);
            fault += &save_png(&picture, &path)
                .map_or_else(|error| format!(" ({error})"), |()| format!(" ({})", path.display()));
        }
        return Err(fault);
    }
    // As text, so that a NaN equals itself.
    let is_same = format!("{state:?}") == format!("{:?}", session.game().state());
    if is_same { Ok(()) } else { Err("drawing changed the game's state".into()) }
}

/// A board sends only the parts of a strip that have changed, so each is cut in two, at a column that moves.
fn screen_in_strips(session: &Session) -> Surface {
    let size @ Size { width, height } = session.screen();
    let mut surface = Surface::new(width, height);
    let mut pixels = vec![0; (width * STRIP_ROWS) as usize];
    let cut = 1 + ((session.ticks() + width as u32 / 2) % (width as u32 - 1)) as i32;
    for y in (0..height).step_by(STRIP_ROWS as usize) {
        for (x, columns) in [(0, cut), (cut, width - cut)] {
            let area = Rect::new(x, y, columns, STRIP_ROWS.min(height - y));
            Gx.render(Strip::new(size, area, &mut pixels), &mut |g| session.draw(g));
            for (row, drawn) in (y..area.bottom()).zip(pixels.chunks(columns as usize)) {
                surface.strip().row_mut(x, row, drawn.len()).copy_from_slice(drawn);
            }
        }
    }
    surface
}

/// Draws the session's present frame.
pub fn screen(session: &Session) -> Surface {
    let mut surface = Surface::new(session.screen().width, session.screen().height);
    Gx.render(surface.strip(), &mut |g| session.draw(g));
    surface
}

/// Checks a picture against the PNG file `golden`. With `UPDATE_GOLDEN=1` in the environment it rewrites the file.
///
/// # Panics
/// If they differ, after writing `NAME.actual.png` and `NAME.diff.png` beside the golden file. If that file is
/// missing, it is written and the check still fails, so that someone looks at it.
#[track_caller]
pub fn assert_golden(picture: &Surface, golden: impl AsRef<Path>) {
    let (golden, actual) = (golden.as_ref(), Picture::of(picture));
    let save = |picture: &Picture, path: &Path| {
        path.parent()
            .into_iter()
            .try_for_each(std::fs::create_dir_all)
            .expect("cannot make the pictures' folder");
        let saved = picture.to_png().and_then(|png| Ok(std::fs::write(path, png)?));
        saved.unwrap_or_else(|cause| panic!("cannot write {}: {cause}", path.display()));
    };
    if std::env::var_os("UPDATE_GOLDEN").is_some_and(|value| value == "1") {
        return save(&actual, golden);
    }
    if !golden.exists() {
        save(&actual, golden);
        panic!("{} was missing and has been written: look at it, then run the test again", golden.display());
    }
    let expected = Picture::read(golden).unwrap_or_else(|cause| panic!("{}: {cause}", golden.display()));
    if expected == actual {
        return;
    }
    let width = actual.size.width;
    let marked = actual.pixels.iter().zip(0..).map(|(&pixel, index)| {
        let is_same = expected.get(index % width, index / width) == Some(pixel);
        if is_same { pixel.map(|level| level / 4) } else { [255, 0, 255] }
    });
    let difference = Picture { size: actual.size, pixels: marked.collect() };
    save(&actual, &golden.with_extension("actual.png"));
    save(&difference, &golden.with_extension("diff.png"));
    panic!(
        "the picture differs from {}: see the .actual.png and .diff.png beside it, and set UPDATE_GOLDEN=1 to accept it",
        golden.display()
    );
}

#[cfg(test)]
mod tests {
    use std::cell::Cell;

    use gx::{Color, Context, GXGraphics, Game, Value};

    use super::*;

    /// From tick 3, `draw` has the fault that the level chooses.
    struct Impure {
        fault: u32,
        draws: Cell<i32>,
    }

    impl Game for Impure {
        fn new(_: &mut Context) -> Self {
            Self { fault: 0, draws: Cell::new(0) }
        }
        fn update(&mut self, cx: &mut Context) {
            self.fault = if cx.tick() < 3 { 0 } else { cx.start_level() };
        }
        fn draw(&self, g: &mut dyn GXGraphics) {
            self.draws.set(self.draws.get() + 1);
            let (x, y) = match self.fault {
                2 => (self.draws.get() % 200, 0),
                3 => (0, g.clip().y),
                4 => (g.clip().width / 2, 0),
                _ => (7, 9),
            };
            let rect = Rect::new(x, y, 20, 8);
            if g.is_visible(rect) {
                g.fill_rect(rect, Color::RED);
            }
        }
        fn state(&self) -> Value {
            gx::state! { draws: if self.fault == 5 { self.draws.get() } else { 0 } }
        }
    }

    #[test]
    fn a_draw_that_a_board_would_show_differently_fails() {
        let dir = tempfile::tempdir().unwrap();
        let failure = |level: u32| {
            let path = dir.path().join("a.replay");
            std::fs::write(&path, format!("pocket-replay 1\ngame a\nlevel {level}\nticks 9")).unwrap();
            let outcome = std::panic::catch_unwind(|| drop(play(&Cartridge::new::<Impure>("a", "A"), path)));
            outcome.err().map(|cause| *cause.downcast::<String>().unwrap())
        };
        assert_eq!(failure(1), None);
        for (level, fault) in
            [(2, "differs"), (3, "differs"), (4, "differs"), (5, "changed the game's state")]
        {
            let message = failure(level).unwrap();
            assert!(message.starts_with("on tick 3 of") && message.contains(fault), "{message}");
        }
        let picture = |name: &str| image::open(dir.path().join(name)).unwrap();
        assert_ne!(picture("a.whole.actual.png"), picture("a.strips.actual.png"));
    }

    /// It runs itself again, to read what goes to standard error.
    #[test]
    fn a_replay_of_other_assets_gets_a_warning_although_its_test_passes() {
        if let Some(path) = std::env::var_os("REPLAY_TO_PLAY") {
            return drop(play(&Cartridge::new::<Impure>("a", "A"), path));
        }
        let file = tempfile::NamedTempFile::new().unwrap();
        for (sources, warns) in [(0, false), (1, true)] {
            std::fs::write(&file, format!("pocket-replay 1\ngame a\nsources {sources}")).unwrap();
            let mut again = std::process::Command::new(std::env::current_exe().unwrap());
            let output = again.arg("of_other_assets").env("REPLAY_TO_PLAY", file.path()).output().unwrap();
            let has_warned = String::from_utf8_lossy(&output.stderr).contains("other levels or assets");
            assert_eq!((output.status.success(), has_warned), (true, warns));
        }
    }

    #[test]
    fn a_missing_or_different_golden_fails_and_leaves_pictures() {
        if std::env::var_os("UPDATE_GOLDEN").is_some() {
            return;
        }
        let dir = tempfile::tempdir().unwrap();
        let passes = |color: u16| {
            let mut picture = Surface::new(2, 2);
            picture.pixels_mut()[3] = color;
            let golden = dir.path().join("new/dot.png");
            std::panic::catch_unwind(move || assert_golden(&picture, golden)).is_ok()
        };
        assert_eq!([passes(1), passes(1), passes(2)], [false, true, false]);
        let difference = image::open(dir.path().join("new/dot.diff.png")).unwrap().into_rgb8();
        assert_eq!((difference[(0, 0)].0, difference[(1, 1)].0), ([0; 3], [255, 0, 255]));
    }
}

//! Replay files.

use std::path::Path;
use std::{fmt, str};

use gx::{Cartridge, Event, Saves, Setup, Size};

use crate::Error;

const MAX_BYTES: u64 = 64 << 20;

/// A recorded or written run. It parses from, and displays as, the text of a replay file.
///
/// ```
/// use gx::{Event, Key};
///
/// let replay: gx_desktop::Replay = "pocket-replay 1\ngame bust-this\nseed 7\n160 +left".parse()?;
/// assert_eq!(replay.events(), [(160, Event::Press(Key::Left))]);
/// # Ok::<(), gx_desktop::Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Replay(#[doc(hidden)] pub gx_host::Replay);

impl Replay {
    /// Reads a replay file of up to 64 MiB.
    ///
    /// # Errors
    /// If it cannot be read or is not a replay. The message names the file and the line.
    pub fn read(path: impl AsRef<Path>) -> Result<Self, Error> {
        let path = path.as_ref();
        let text = gx_assets::read_text(path, MAX_BYTES).map_err(Error::new)?;
        text.parse().map_err(|error| Error::new(format!("{}: {error}", path.display())))
    }

    /// The id of its game.
    pub fn game(&self) -> &str {
        &self.0.game
    }

    /// The screen that it was played on.
    pub fn screen(&self) -> Size {
        self.0.screen()
    }

    /// Its seed, if it gives one. Otherwise the seed is 0.
    pub fn seed(&self) -> Option<u64> {
        self.0.seed
    }

    /// The level that it starts at.
    pub fn level(&self) -> u32 {
        self.0.level.unwrap_or(1)
    }

    /// The records and settings that it starts with.
    pub fn saves(&self) -> &Saves {
        &self.0.saves
    }

    /// How many ticks it lasts: as many as it says, or else up to and including its last event.
    pub fn ticks(&self) -> u32 {
        self.0.ticks()
    }

    /// The events in order, each with the tick whose update sees it.
    pub fn events(&self) -> &[(u32, Event)] {
        &self.0.events
    }

    /// How to start a [`Session`](gx::Session) for it.
    pub fn setup(&self) -> Setup {
        self.0.setup()
    }

    /// Reads a file, and refuses a replay of another game or of a screen that the game does not take.
    pub(crate) fn read_for(cartridge: &Cartridge, path: &Path) -> Result<gx_host::Replay, Error> {
        let (Self(replay), id) = (Self::read(path)?, cartridge.id());
        if replay.game != id {
            return Err(Error::new(format!(
                "{} is a replay of {}, not of {id}",
                path.display(),
                replay.game
            )));
        }
        let screen = gx_host::screen::choose(cartridge, None, Some(replay.screen()));
        screen.map(|_| replay).map_err(|cause| Error::new(format!("{}: {cause}", path.display())))
    }
}

impl str::FromStr for Replay {
    type Err = Error;

    fn from_str(text: &str) -> Result<Self, Error> {
        text.parse().map(Self).map_err(Error::new)
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        self.0.fmt(f)
    }
}

//! Replays: how a run started, and every event in it.

mod parse;

use std::fmt;
use std::path::Path;

use gx::{Cartridge, Event, SaveKind, Saves, Setup};

use crate::{Error, backends};

const MAGIC: &str = "pocket-replay";
const VERSION: u32 = 1;
const MAX_BYTES: u64 = 64 << 20;
const FOCUS_LOST: &str = "focus-lost";
const VOLUME: &str = "volume=";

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
pub struct Replay {
    game: String,
    pub(crate) seed: Option<u64>,
    pub(crate) level: Option<u32>,
    pub(crate) length: Option<u32>,
    pub(crate) content: Option<u32>,
    pub(crate) saves: Saves,
    pub(crate) events: Vec<(u32, Event)>,
}

impl Replay {
    pub(crate) fn new(game: &str) -> Self {
        let (saves, events) = (Saves::new(), Vec::new());
        Self { game: game.into(), seed: None, level: None, length: None, content: None, saves, events }
    }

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
        &self.game
    }

    /// Its seed, if it gives one. Otherwise the seed is 0.
    pub fn seed(&self) -> Option<u64> {
        self.seed
    }

    /// The level that it starts at.
    pub fn level(&self) -> u32 {
        self.level.unwrap_or(1)
    }

    /// The records and settings that it starts with.
    pub fn saves(&self) -> &Saves {
        &self.saves
    }

    /// How many ticks it lasts: as many as it says, or else up to and including its last event.
    pub fn ticks(&self) -> u32 {
        self.length.unwrap_or_else(|| self.events.last().map_or(0, |(tick, _)| tick.saturating_add(1)))
    }

    /// The events in order, each with the tick whose update sees it.
    pub fn events(&self) -> &[(u32, Event)] {
        &self.events
    }

    /// How to start a [`Session`](gx::Session) for it.
    pub fn setup(&self) -> Setup {
        let setup = Setup::new(self.seed.unwrap_or(0)).with_level(self.level());
        setup.with_saves(self.saves.clone()).with_backends(backends::NAMES)
    }

    /// Refuses a replay of another game, and warns of one that was recorded with other content.
    pub(crate) fn check_for(&self, cartridge: &Cartridge, content: u32, path: &Path) -> Result<(), Error> {
        if self.content.is_some_and(|recorded| recorded != content) && self.game == cartridge.id() {
            eprintln!(
                "warning: {} was recorded with other levels or assets, so it may play differently",
                path.display()
            );
        }
        self.check_game(cartridge, path)
    }

    pub(crate) fn check_game(&self, cartridge: &Cartridge, path: &Path) -> Result<(), Error> {
        if self.game == cartridge.id() {
            return Ok(());
        }
        Err(Error::new(format!("{} is a replay of {}, not of {}", path.display(), self.game, cartridge.id())))
    }
}

impl fmt::Display for Replay {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        writeln!(f, "{MAGIC} {VERSION}\ngame {}", self.game)?;
        let numbers = [
            ("seed", self.seed),
            ("level", self.level.map(u64::from)),
            ("ticks", self.length.map(u64::from)),
        ];
        for (name, number) in numbers {
            number.map_or(Ok(()), |number| writeln!(f, "{name} {number}"))?;
        }
        self.content.map_or(Ok(()), |content| writeln!(f, "content {content:08x}"))?;
        for entry in self.saves.entries() {
            let kind = if entry.kind() == SaveKind::Record { "record" } else { "setting" };
            writeln!(f, "save {} {kind} {} {}", entry.game(), entry.name(), entry.value())?;
        }
        EventLines(&self.events).fmt(f)
    }
}

/// Events as the lines of a replay.
pub(crate) struct EventLines<'a>(pub(crate) &'a [(u32, Event)]);

impl fmt::Display for EventLines<'_> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        for line in self.0.chunk_by(|a, b| a.0 == b.0) {
            write!(f, "{}", line[0].0)?;
            for (_, event) in line {
                match event {
                    Event::Press(key) => write!(f, " +{key}")?,
                    Event::Release(key) => write!(f, " -{key}")?,
                    Event::FocusLost => write!(f, " {FOCUS_LOST}")?,
                    Event::Volume(volume) => write!(f, " {VOLUME}{volume}")?,
                    other => unreachable!("this host never sends {other:?}"),
                }
            }
            writeln!(f)?;
        }
        Ok(())
    }
}

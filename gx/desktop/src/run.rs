//! One run of a game, with or without a window: where its events come from and where its frames go.

use std::hash::{BuildHasher, RandomState};
use std::time::{Duration, Instant};

use gx::backend::Backend;
use gx::sound::Command;
use gx::{Cartridge, Event, Key, SaveEntry, SaveKind, Saves, Session, Surface};

use crate::backends::{self, Backends};
use crate::output::Outputs;
use crate::store::Store;
use crate::{Error, Options, Replay, heap, paths};

/// Who presses the keys.
enum Player {
    Person,
    Demo,
    /// A replay's events that are still to come.
    Replay(std::iter::Peekable<std::vec::IntoIter<(u32, Event)>>),
}

/// All that is checked and decided before a window opens or a file is written.
pub(crate) struct Plan {
    pub(crate) cartridge: &'static Cartridge,
    /// How the run starts, as a replay with no events.
    pub(crate) header: Replay,
    player: Player,
    backends: Backends,
    length: Option<u32>,
    store: Option<Store>,
}

impl Plan {
    pub(crate) fn new(
        cartridge: &'static Cartridge,
        options: &Options,
        backends: Vec<Box<dyn Backend>>,
        content: u32,
    ) -> Result<Self, Error> {
        let mut header = Replay::new(cartridge.id());
        let mut player = if options.demo { Player::Demo } else { Player::Person };
        let mut length = options.ticks;
        if let Some(path) = &options.replay {
            header = Replay::read(path)?;
            header.check_for(cartridge, content, path)?;
            // In a window, a replay that does not give its length leaves the game running to be looked at.
            length = length.or(if options.headless { Some(header.ticks()) } else { header.length });
            player = Player::Replay(std::mem::take(&mut header.events).into_iter().peekable());
        }
        if options.headless && length.is_none() {
            return Err(Error::wrong_call("a headless run needs an end: add --ticks N or --replay FILE"));
        }
        let is_repeatable = options.headless || options.replay.is_some();
        let any_seed = || if is_repeatable { 0 } else { RandomState::new().hash_one(0) >> 32 };
        header.seed = Some(agree("seed", options.seed, header.seed)?.unwrap_or_else(any_seed));
        header.level = agree("level", options.level, header.level)?;
        (header.content, header.length) = (Some(content), Some(0));
        let store = options.is_live().then(|| Store::open(paths::data_dir(), &mut header.saves));
        if options.is_live() {
            show_chosen_backend(&mut header.saves, options);
        }
        let backends = Backends::new(backends, options.backend.as_deref(), &header.saves)?;
        Outputs::check(options)?;
        Ok(Self { cartridge, header, player, backends, length, store })
    }
}

/// An option can fill in what a replay leaves out, but not contradict it.
fn agree<T: PartialEq + std::fmt::Display>(
    name: &str,
    option: Option<T>,
    replay: Option<T>,
) -> Result<Option<T>, Error> {
    match (option, replay) {
        (Some(option), Some(replay)) if option != replay => Err(Error::wrong_call(format!(
            "--{name} {option} differs from the replay's {name}, {replay}: leave the option out, or edit the replay"
        ))),
        (option, replay) => Ok(option.or(replay)),
    }
}

/// Lets a settings screen show the backend that `--backend` chose, without saving the choice.
fn show_chosen_backend(saves: &mut Saves, options: &Options) {
    let is_chosen =
        |name: &&str| options.backend.as_ref().is_some_and(|chosen| chosen.eq_ignore_ascii_case(name));
    let index = backends::NAMES.iter().position(is_chosen);
    let entry = index
        .and_then(|index| SaveEntry::new(Saves::SYSTEM, SaveKind::Setting, Saves::BACKEND, index as i64));
    entry.into_iter().for_each(|entry| saves.load(entry));
}

/// What the last tick cost.
#[derive(Clone, Copy, Default)]
pub(crate) struct Costs {
    pub(crate) update: Duration,
    pub(crate) draw: Duration,
    /// The bytes that the game holds. They stay 0 without a [`HeapMeter`](crate::HeapMeter).
    pub(crate) heap: isize,
}

pub(crate) struct Run<'a> {
    pub(crate) session: Session,
    pub(crate) frame: Surface,
    pub(crate) costs: Costs,
    pub(crate) backends: Backends,
    /// What the last tick asked of the speaker.
    pub(crate) sound: Vec<Command>,
    /// Only a game that a person plays has one.
    store: Option<Store>,
    player: Player,
    length: Option<u32>,
    outputs: Outputs,
    /// The run so far. It lives outside, to survive a panic.
    log: &'a mut Replay,
}

impl<'a> Run<'a> {
    pub(crate) fn start(plan: Plan, options: &Options, log: &'a mut Replay) -> Result<Self, Error> {
        let Plan { cartridge, header, player, backends, length, store } = plan;
        let outputs = Outputs::create(options, &header)?;
        let mut costs = Costs::default();
        let session = heap::measure(&mut costs.heap, || Session::new(cartridge, header.setup()));
        Ok(Self {
            session,
            frame: Surface::new(gx::WIDTH, gx::HEIGHT),
            costs,
            backends,
            sound: Vec::new(),
            store,
            player,
            length,
            outputs,
            log,
        })
    }

    pub(crate) fn is_over(&self) -> bool {
        self.session.has_left() || self.length.is_some_and(|length| self.session.ticks() >= length)
    }

    pub(crate) fn length(&self) -> Option<u32> {
        self.length
    }

    /// Runs and draws one tick. `events` are a person's, and count only if a person plays.
    pub(crate) fn tick(&mut self, events: &[Event]) -> Result<(), Error> {
        let tick = self.session.ticks();
        let first = self.log.events.len();
        let stamp = |event| (tick, event);
        match &mut self.player {
            Player::Person => self.log.events.extend(events.iter().copied().map(stamp)),
            Player::Demo => self.log.events.extend(self.session.demo_events().map(stamp)),
            Player::Replay(rest) => {
                self.log.events.extend(std::iter::from_fn(|| rest.next_if(|next| next.0 == tick)))
            }
        }
        self.log.length = Some(tick.saturating_add(1));
        let events = &self.log.events[first..];
        self.outputs.record(events)?;

        let started = Instant::now();
        heap::measure(&mut self.costs.heap, || {
            events.iter().for_each(|&(_, event)| self.session.send(event));
            self.session.tick();
        });
        let updated = Instant::now();
        self.draw();
        (self.costs.update, self.costs.draw) = (updated - started, updated.elapsed());
        self.store.iter().for_each(|store| store.keep(self.session.saves_mut()));
        self.sound.clear();
        self.sound.extend(self.session.audio().take_commands());
        self.outputs.add_sound(&self.sound, self.session.saves().volume())?;
        self.outputs.add_frame(tick, &self.frame, &mut self.session)
    }

    /// Stores what has changed in the host's own settings.
    pub(crate) fn keep(&self, preferences: &mut Saves) {
        self.store.iter().for_each(|store| store.keep(preferences));
    }

    pub(crate) fn draw(&mut self) {
        self.backends.follow(self.session.saves());
        self.backends.current().render(self.frame.strip(), &mut |g| self.session.draw(g));
    }

    /// Completes the recording early, and says whether there was one.
    pub(crate) fn end_recording(&mut self) -> Result<bool, Error> {
        self.outputs.end_recording(self.log)
    }

    pub(crate) fn finish(mut self) -> Result<(), Error> {
        if self.session.ticks() == 0 {
            self.draw();
        }
        if let Some(store) = &self.store {
            // Closing the window counts as leaving, so that a record set in this last game is kept.
            self.session.send(Event::Press(Key::Home));
            self.session.tick();
            store.keep(self.session.saves_mut());
        }
        self.outputs.finish(self.log, &self.frame)
    }
}

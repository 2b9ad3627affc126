//! Live sound. The game's thread only hands over commands: another opens, watches and reopens the device.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gx::sound::Command;
use gx_host::sound::Mixer;

use super::{SAMPLES_PER_TICK, device, new_mixer};

/// How often a missing device is looked for. One that asks for no samples for this long counts as gone.
const PATIENCE: Duration = Duration::from_secs(2);
/// After this long with no device the ticks play the mixer, so that old sounds do not wait for one to come.
const HANDOVER: Duration = Duration::from_millis(300);
/// Time for the last ramp to leave the device's buffer.
const FADE_OUT: Duration = Duration::from_millis(50);
/// How long the end of a run waits for the device to close.
const CLOSING: Duration = Duration::from_millis(250);

struct Shared {
    mixer: Mixer,
    last_heard: Instant,
}

pub(crate) struct Speaker {
    shared: Arc<Mutex<Shared>>,
    /// Tells the device's thread to close it, and hears that the thread has ended. A muted run starts none.
    keeper: Option<(Sender<()>, Receiver<()>)>,
}

impl Speaker {
    pub(crate) fn new() -> Self {
        let shared = Shared { mixer: new_mixer(), last_heard: Instant::now() };
        Self { shared: Arc::new(Mutex::new(shared)), keeper: None }
    }

    /// Takes one tick's commands. The device is opened when `loudness` is first above 0.
    pub(crate) fn add_tick(&mut self, commands: &[Command], loudness: u8) {
        if loudness > 0 && self.keeper.is_none() {
            self.start_keeper();
        }
        let mut shared = lock(&self.shared);
        shared.mixer.set_loudness(loudness);
        commands.iter().for_each(|&command| shared.mixer.apply(command));
        if shared.last_heard.elapsed() > HANDOVER {
            shared.mixer.fill(&mut [0; SAMPLES_PER_TICK]);
        }
    }

    /// Changes the loudness between ticks.
    pub(crate) fn set_loudness(&mut self, loudness: u8) {
        lock(&self.shared).mixer.set_loudness(loudness);
    }

    fn start_keeper(&mut self) {
        let ((close, closing), (alive, ended)) = (mpsc::channel(), mpsc::channel());
        Keeper { shared: self.shared.clone(), closing, _alive: alive }.spawn();
        self.keeper = Some((close, ended));
    }
}

impl Drop for Speaker {
    fn drop(&mut self) {
        self.set_loudness(0);
        if let Some((close, ended)) = self.keeper.take() {
            drop(close);
            let _ = ended.recv_timeout(CLOSING);
        }
    }
}

/// Looks after the device until the speaker is dropped.
struct Keeper {
    shared: Arc<Mutex<Shared>>,
    closing: Receiver<()>,
    _alive: Sender<()>,
}

impl Keeper {
    fn spawn(self) {
        // Without a thread there is no sound, as without a device.
        let _ = thread::Builder::new().name("audio".into()).spawn(|| self.run());
    }

    fn run(self) {
        let mut device = self.open();
        while self.closing.recv_timeout(PATIENCE) == Err(RecvTimeoutError::Timeout) {
            if device.is_none() {
                device = self.open();
            } else if lock(&self.shared).last_heard.elapsed() > PATIENCE {
                // Closing a device waits for a server that is only stuck, so a new thread takes over.
                return self.spawn();
            }
        }
        if device.is_some() {
            thread::sleep(FADE_OUT);
        }
    }

    fn open(&self) -> Option<device::Playing> {
        let shared = self.shared.clone();
        device::open(move |samples| {
            let mut shared = lock(&shared);
            shared.last_heard = Instant::now();
            shared.mixer.fill(samples);
        })
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

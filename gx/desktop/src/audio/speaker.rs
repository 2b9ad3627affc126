//! Live sound. The game's thread only hands over commands: another opens, watches and reopens the device.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, Mutex, MutexGuard, PoisonError};
use std::thread;
use std::time::{Duration, Instant};

use gx::sound::Command;
use gx_engine::sound::Mixer;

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
        let shared = self.shared.clone();
        // Without a thread there is no sound, as without a device.
        let _ = thread::Builder::new().name("audio".into()).spawn(move || {
            keep_open(&shared, &closing);
            drop(alive);
        });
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

fn keep_open(shared: &Arc<Mutex<Shared>>, closing: &Receiver<()>) {
    let mut device = None;
    loop {
        if device.is_none() || lock(shared).last_heard.elapsed() > PATIENCE {
            drop(device.take());
            let shared = shared.clone();
            device = device::open(move |samples| {
                let mut shared = lock(&shared);
                shared.last_heard = Instant::now();
                shared.mixer.fill(samples);
            });
        }
        if closing.recv_timeout(PATIENCE) != Err(RecvTimeoutError::Timeout) {
            break;
        }
    }
    if device.is_some() {
        thread::sleep(FADE_OUT);
    }
}

fn lock(shared: &Mutex<Shared>) -> MutexGuard<'_, Shared> {
    shared.lock().unwrap_or_else(PoisonError::into_inner)
}

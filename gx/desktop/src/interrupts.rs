//! Signals that ask the program to end. A run notices them between ticks, and stores what it has.

use std::ffi::c_int;
use std::io;
use std::sync::atomic::{AtomicBool, AtomicUsize, Ordering};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, Sender};
use std::sync::{Arc, LazyLock};
use std::thread;
use std::time::Duration;

use signal_hook::consts::TERM_SIGNALS;
use signal_hook::{flag, low_level};

const LOOK: Duration = Duration::from_millis(200);
/// A closing terminal and `timeout` each send their signal twice, so a second one this soon is not impatience.
const ECHO: Duration = Duration::from_secs(1);
/// A game that hangs never notices, and is killed after this. It outlasts the wait for the saves' lock.
const PATIENCE: Duration = Duration::from_secs(12);

/// The signal that has come, or 0. Handlers last as long as the process, so one run after another shares these.
static SIGNAL: LazyLock<Arc<AtomicUsize>> = LazyLock::new(Arc::default);
/// Whether a signal does what it would with no handler.
static KILLS: LazyLock<Arc<AtomicBool>> = LazyLock::new(Arc::default);

/// The default catches nothing. Once it is dropped, the signals kill again.
#[derive(Default)]
pub(crate) struct Interrupts {
    running: Option<Sender<()>>,
}

impl Interrupts {
    pub(crate) fn catch() -> io::Result<Self> {
        SIGNAL.store(0, Ordering::SeqCst);
        KILLS.store(false, Ordering::SeqCst);
        let (running, ended) = mpsc::channel();
        thread::Builder::new().name("signals".into()).spawn(move || watch(&ended))?;
        for number in ending_signals() {
            flag::register_conditional_default(number, KILLS.clone())?;
            flag::register_usize(number, SIGNAL.clone(), number as usize)?;
        }
        // Once this is caught, a write past `ulimit -f` fails as it does on a full disk.
        #[cfg(unix)]
        flag::register(libc::SIGXFSZ, Arc::default())?;
        Ok(Self { running: Some(running) })
    }

    pub(crate) fn has_come(&self) -> bool {
        self.running.is_some() && SIGNAL.load(Ordering::Relaxed) != 0
    }
}

fn watch(ended: &Receiver<()>) {
    let mut waited = Duration::ZERO;
    while ended.recv_timeout(LOOK) == Err(RecvTimeoutError::Timeout) {
        let number = SIGNAL.load(Ordering::Relaxed) as c_int;
        waited += if number == 0 { Duration::ZERO } else { LOOK };
        KILLS.store(waited > ECHO, Ordering::SeqCst);
        if waited > PATIENCE {
            let _ = low_level::emulate_default_handler(number);
        }
    }
    if SIGNAL.load(Ordering::Relaxed) != 0 {
        thread::sleep(ECHO);
    }
    KILLS.store(true, Ordering::SeqCst);
}

#[cfg(not(unix))]
fn ending_signals() -> Vec<c_int> {
    TERM_SIGNALS.to_vec()
}

#[cfg(unix)]
fn ending_signals() -> Vec<c_int> {
    use libc::{SIGALRM, SIGHUP, SIGUSR1, SIGUSR2, SIGXCPU};

    // Under `nohup`, a hang-up is to go unnoticed.
    let others =
        [SIGHUP, SIGALRM, SIGUSR1, SIGUSR2, SIGXCPU].into_iter().filter(|&number| !is_ignored(number));
    TERM_SIGNALS.iter().copied().chain(others).collect()
}

#[cfg(unix)]
#[allow(unsafe_code, reason = "signal-hook cannot say what a signal did before")]
fn is_ignored(number: c_int) -> bool {
    // SAFETY: zeros are a valid `sigaction`, and with no new action the call only fills in the present one.
    unsafe {
        let mut action: libc::sigaction = std::mem::zeroed();
        libc::sigaction(number, std::ptr::null(), &raw mut action) == 0
            && action.sa_sigaction == libc::SIG_IGN
    }
}

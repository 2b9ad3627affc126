//! Puts a run together, and sees that it ends cleanly.

use std::panic::{self, AssertUnwindSafe};
use std::process::ExitCode;
use std::sync::Arc;
use std::sync::atomic::AtomicBool;

use gx::Cartridge;
use gx::backend::Backend;
use gx_host::Replay;
use signal_hook::consts::{SIGINT, SIGTERM};

use crate::reload::{Content, Reloader};
use crate::run::{Plan, Run};
use crate::{Error, Options, headless, paths, window};

/// Runs one game. The [crate's front page](crate) has an example.
#[must_use]
pub struct Host {
    cartridge: &'static Cartridge,
    backends: Vec<Box<dyn Backend>>,
    reloader: Reloader,
    /// Set by Ctrl-C, so that files are finished before the program ends.
    interrupted: Arc<AtomicBool>,
}

impl Host {
    /// A host for this game.
    pub fn new(cartridge: &'static Cartridge) -> Self {
        Self {
            cartridge,
            backends: Vec::new(),
            reloader: Reloader::new(cartridge),
            interrupted: Arc::default(),
        }
    }

    /// Adds a backend of your own, which draws unless `--backend` names another.
    pub fn with_backend(mut self, backend: impl Backend + 'static) -> Self {
        self.backends.push(Box::new(backend));
        self
    }

    /// Adds content that is not a plain asset, such as levels.
    #[doc(hidden)]
    pub fn with_content(mut self, content: impl Content + 'static) -> Self {
        self.reloader.add(Box::new(content));
        self
    }

    /// Takes over Ctrl-C and SIGTERM, so that they end the run with its files complete. A second one kills.
    pub fn catch_interrupts(self) -> Self {
        for signal in [SIGINT, SIGTERM] {
            let registered =
                signal_hook::flag::register_conditional_default(signal, self.interrupted.clone())
                    .and_then(|_| signal_hook::flag::register(signal, self.interrupted.clone()));
            if let Err(cause) = registered {
                eprintln!("warning: an interrupted run will leave its files unfinished: {cause}");
            }
        }
        self
    }

    /// Runs with the options on the program's command line, and prints any error.
    pub fn main(self) -> ExitCode {
        let options = Options::from_command_line(self.cartridge.title());
        self.catch_interrupts().run(&options).map_or_else(
            |error| {
                eprintln!("error: {error}");
                error.exit_code()
            },
            |()| ExitCode::SUCCESS,
        )
    }

    /// Runs until the game is left, the window is closed, or the ticks are up.
    ///
    /// # Errors
    /// If the options do not go together, a file cannot be read or written, or there is no display.
    ///
    /// # Panics
    /// If the game does. The replay that led there is first saved, and its path printed.
    pub fn run(self, options: &Options) -> Result<(), Error> {
        let Self { cartridge, backends, reloader, interrupted } = self;
        let plan = Plan::new(cartridge, options, backends, reloader.content_hash())?;
        let window =
            if options.headless { None } else { Some(window::Desk::open(&plan, options, reloader)?) };
        let mut log = plan.header.clone();
        let outcome = panic::catch_unwind(AssertUnwindSafe(|| {
            let mut run = Run::start(plan, options, &mut log)?;
            let played = match window {
                Some(window) => window.play(&mut run, &interrupted),
                None => headless::play(&mut run, options, &interrupted),
            };
            let finished = run.finish();
            played.and(finished)
        }));
        outcome.unwrap_or_else(|cause| {
            save_crash(&log);
            panic::resume_unwind(cause)
        })
    }
}

fn save_crash(log: &Replay) {
    let saved = [paths::data_dir().join("crashes"), std::env::temp_dir()].into_iter().find_map(|dir| {
        let path = paths::unused(&dir, &log.game, "replay");
        std::fs::create_dir_all(dir).and_then(|()| std::fs::write(&path, log.to_string())).ok().map(|()| path)
    });
    match saved {
        Some(path) => {
            eprintln!("The game panicked. To see it again, run it with --replay {}", path.display())
        }
        None => eprintln!("The game panicked, and its replay could not be saved. Here it is:\n{log}"),
    }
}

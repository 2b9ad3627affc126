//! The `pocket` command.

mod games;
mod level;
mod play;

use std::process::ExitCode;

use anyhow::Result;
use clap::{Parser, Subcommand};

#[global_allocator]
static HEAP: gx_desktop::HeapMeter = gx_desktop::HeapMeter::new();

/// Pocket GX: a Pocket PC-style handheld, in a window or on a Raspberry Pi Pico.
///
/// With no command it opens the launcher.
#[derive(Parser)]
#[command(name = "pocket", version)]
struct Cli {
    #[command(subcommand)]
    command: Option<Command>,
}

#[derive(Subcommand)]
enum Command {
    /// Play a game in a window, or run it headless
    Play(play::Args),
    /// Check, preview or start a set of Bust This levels
    #[command(subcommand)]
    Level(level::Command),
}

fn run(command: Command) -> Result<()> {
    match command {
        Command::Play(args) => play::run(args),
        Command::Level(command) => level::run(command),
    }
}

fn main() -> ExitCode {
    let command = Cli::parse().command.unwrap_or_else(|| Command::Play(play::Args::launcher()));
    let Err(error) = run(command) else { return ExitCode::SUCCESS };
    eprintln!("error: {error:#}");
    if error.is::<WrongCall>() {
        return ExitCode::from(2);
    }
    error.downcast_ref().map_or(ExitCode::FAILURE, gx_desktop::Error::exit_code)
}

/// Options that do not go together in a way that the parser cannot see. The exit status is 2.
#[derive(Debug)]
struct WrongCall(String);

impl std::fmt::Display for WrongCall {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for WrongCall {}

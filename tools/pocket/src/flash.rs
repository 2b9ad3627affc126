//! `pocket flash`: builds firmware and copies it to a Pico.

use std::path::PathBuf;

use anyhow::Result;
use gx_board::Drive;
use gx_desktop::terminal::println;

use crate::firmware::Recipe;

#[derive(clap::Args)]
pub(crate) struct Args {
    #[command(flatten)]
    recipe: Recipe,
    /// The Pico's BOOTSEL drive, if it is not found by itself
    #[arg(long, value_name = "PATH")]
    drive: Option<PathBuf>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let mut plan = args.recipe.check()?;
    let drive = Drive::of(&plan.board, args.drive.as_deref())?;
    plan.board.set_chip(drive.chip())?;
    drive.write(&plan.build()?)?;
    println!("Copied to {}. The Pico restarts by itself.", drive.path().display());
    Ok(())
}

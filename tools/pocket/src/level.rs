//! `pocket level`: checks, previews and copies Bust This levels.

use std::fs::{self, File};
use std::io::{self, Write};
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use bust_this::level::{Block, Level, LevelSet};
use gx::backend::{Backend, Gx};
use gx::{Rect, Surface};
use gx_desktop::Files;
use gx_desktop::terminal::{eprintln, println};
use gx_levels::{Problem, Set, Storage};
use serde_json::{Value, json};

#[derive(clap::Subcommand)]
pub(crate) enum Command {
    /// Check level files, or folders of level1.xml, level2.xml and so on
    Check {
        /// Files or folders
        #[arg(required = true, value_name = "PATH")]
        paths: Vec<PathBuf>,
        /// Print each level as one line of JSON, in screen pixels
        #[arg(long)]
        json: bool,
    },
    /// Save a picture of a level as it starts, without text
    Preview {
        /// The level file
        file: PathBuf,
        /// Where to save the picture
        #[arg(short, long, value_name = "FILE.png")]
        output: PathBuf,
    },
    /// Copy the built-in levels into a folder, to edit them
    New {
        /// The folder, which is made if need be. No file in it is ever overwritten
        dir: PathBuf,
    },
}

pub(crate) fn run(command: Command) -> Result<()> {
    match command {
        Command::Check { paths, json } => check(&paths, if json { as_json } else { as_summary }),
        Command::Preview { file, output } => preview(&file, &output),
        Command::New { dir } => new(&dir),
    }
}

/// Gives the line that `check` prints for a good level.
type Describe = fn(&Path, &Level<'_>, &[&Problem]) -> String;

fn check(paths: &[PathBuf], describe: Describe) -> Result<()> {
    let mut error_count = 0;
    for path in paths {
        let (set, errors) = gx_levels::check(path);
        set.warnings().for_each(|warning| eprintln!("warning: {warning}"));
        errors.iter().for_each(|error| eprintln!("error: {error}"));
        error_count += errors.len();
        print_levels(&set, describe);
    }
    ensure!(error_count == 0, "the check found {}", count(error_count, "error"));
    Ok(())
}

/// Describes the levels as the game reads them, which is from their packed form.
fn print_levels(set: &Set, describe: Describe) {
    let words = set.pack(Storage::Fast);
    for (index, source) in set.levels().iter().enumerate() {
        let is_last = index + 1 == set.levels().len();
        let folder_warnings = if is_last { set.folder_warnings() } else { &[] };
        let warnings: Vec<_> = source.warnings().iter().chain(folder_warnings).collect();
        println!("{}", describe(source.file(), &LevelSet::new(&words).level(index), &warnings));
    }
}

fn as_summary(file: &Path, level: &Level<'_>, _: &[&Problem]) -> String {
    let points: i64 = level.blocks().map(|block| i64::from(block.points)).sum();
    format!("{}: ok, {} worth {points} points", file.display(), count(level.block_count(), "block"))
}

fn as_json(file: &Path, level: &Level<'_>, warnings: &[&Problem]) -> String {
    let rect = |Rect { x, y, width, height }| json!({ "x": x, "y": y, "width": width, "height": height });
    let block = |block: Block| {
        let mut object = rect(block.rect);
        object["points"] = block.points.into();
        object["hits"] = block.hits.into();
        object
    };
    let line = json!({
        "file": file.to_string_lossy(),
        "area": rect(level.area),
        "paddle": rect(level.paddle.start),
        "ball": rect(level.ball.start),
        "blocks": level.blocks().map(block).collect::<Value>(),
        "warnings": warnings.iter().map(ToString::to_string).collect::<Value>(),
    });
    line.to_string()
}

fn count(number: usize, noun: &str) -> String {
    format!("{number} {noun}{}", if number == 1 { "" } else { "s" })
}

fn preview(file: &Path, output: &Path) -> Result<()> {
    ensure!(!file.is_dir(), "{}: this is a folder: name one level file in it", file.display());
    let set = gx_levels::read(file)?;
    set.warnings().for_each(|warning| eprintln!("warning: {warning}"));
    let others = gx_levels::check(path::absolute(file)?.with_file_name("")).0.sources();
    Files::new()
        .reads("the level", set.sources())
        .reads("another level", others)
        .writes("--output", [output])
        .check()?;
    let words = set.pack(Storage::Fast);
    let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
    Gx.render(screen.strip(), &mut |g| bust_this::draw_start(g, &LevelSet::new(&words).level(0)));
    Ok(gx_desktop::save_png(&screen, output)?)
}

fn new(dir: &Path) -> Result<()> {
    for (name, _) in bust_this::LEVEL_FILES {
        // The game would take `Level1.XML` for the same level, so a copy must not hide that either.
        let path = gx_levels::locate(dir.join(name));
        let is_taken = dir.exists() && path.symlink_metadata().is_ok();
        ensure!(
            !is_taken,
            "{} is already there, so nothing was written: choose a new folder",
            path.display()
        );
    }
    for (name, content) in bust_this::LEVEL_FILES {
        let path = dir.join(name);
        create(&path, content).with_context(|| format!("cannot write {}", path.display()))?;
    }
    println!("Copied the built-in levels to {}", dir.display());
    println!("Edit them, and play them by giving that folder to `pocket play bust-this --levels`.");
    Ok(())
}

fn create(path: &Path, content: &[u8]) -> io::Result<()> {
    path.parent().map_or(Ok(()), fs::create_dir_all)?;
    File::create_new(path)?.write_all(content)
}

//! `pocket check`: plays a project's replays on every host, and compares the frames.

mod board;
mod desktop;
mod page;

use std::ffi::OsStr;
use std::fmt;
use std::path::{self, Path, PathBuf};

use anyhow::{Context, Result, ensure};
use gx_cross::cache::CacheFolder;
use gx_cross::{GameCrate, MissingTarget};
use gx_desktop::terminal::println;
use gx_host::Replay;

use self::board::Emulated;
use self::desktop::Desktop;
use self::page::Page;
use crate::{games, platform};

const USUAL_CAUSES: &str = "The usual causes of a difference:
  - `draw` changes something, such as a `Cell`, or what it paints depends on `g.clip()`. A board calls it once for
    each strip. Suspect this first if only the board differs.
  - `usize` and `isize` have 64 bits on a desktop, and 32 in a page and on a board. Use `u32` or `u64` in the rules.
  - `sort_unstable` puts equal items in another order. Use `sort`, or a key with no ties.
  - A `HashMap` or a `HashSet` has another order on each host, and may on each run. Use a `BTreeMap` or a `BTreeSet`.
  - The sign of a NaN differs, and so does that of a zero from `min` or `max`. `signum`, `copysign`, `total_cmp`
    and `to_bits` show it.
  - The game goes by an address, a `size_of`, a `cfg` or the feature `desktop`.";

#[derive(clap::Args)]
pub(crate) struct Args {
    /// Play this recording; give it again for more [default: the project's, or else 10 seconds of its demo]
    #[arg(long, value_name = "FILE")]
    replay: Vec<PathBuf>,
    /// The board to emulate: a shipped one or a file [default: pico-st7789]
    #[arg(long, value_name = "NAME|FILE.toml")]
    board: Option<PathBuf>,
    /// Play on the desktop as `cargo run --release` does
    #[arg(long)]
    release: bool,
}

/// A replay to play.
struct Case {
    /// What the user knows it as.
    name: String,
    path: PathBuf,
    replay: Replay,
}

/// What a host made of a replay.
#[derive(Default)]
struct Played {
    /// Each tick's checksum, as in a trace, unless its frame was dropped.
    frames: Vec<Option<u32>>,
    /// Why it ended early.
    failure: Option<String>,
    /// What else its author should know.
    notes: Vec<String>,
}

trait Host {
    /// Plays the first `ticks` ticks, and saves the last frame as the PNG file `picture`.
    fn play(&self, case: &Case, ticks: u32, picture: &Path) -> Result<Played>;
}

/// Why a host cannot be used here, and how to get it.
#[derive(Debug)]
struct Skip(String);

impl Skip {
    fn of(cause: anyhow::Error) -> Self {
        Self(format!("{cause:#}"))
    }
}

impl fmt::Display for Skip {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.0)
    }
}

impl std::error::Error for Skip {}

/// What has been found so far.
#[derive(Default)]
struct Findings {
    has_difference: bool,
    has_failure: bool,
    skipped: Vec<&'static str>,
}

pub(crate) fn run(args: Args) -> Result<()> {
    let game = games::project(false)?.context("this is not in a project: `pocket new` makes one")?;
    let board = args.board.as_deref().map(gx_board::Board::load).transpose()?;
    let named =
        args.replay.iter().map(|path| Case::read(path, path.display())).collect::<Result<Vec<_>>>()?;
    let folder = CacheFolder::lock_in(&game.target_dir, "check")?;
    let folder = folder.path();

    // These two go first, since they tell Cargo of any file that has been restored.
    let (page, board) = (Page::build(&game, folder), Emulated::build(&game, board));
    let desktop = Desktop::build(&game, args.release, folder)?;
    let demo = Case::read(&desktop.record_demo()?, "The demo")?;
    let id = demo.replay.game.clone();
    for Case { name, replay, .. } in &named {
        ensure!(replay.game == id, "{name} is a replay of {}, not of {id}", replay.game);
    }
    let mut cases = if named.is_empty() { find_replays(&game, &id)? } else { named };
    cases.extend(cases.is_empty().then_some(demo));

    let mut findings = Findings::default();
    let mut hosts: Vec<(_, &dyn Host)> = vec![("rerun", &desktop)];
    for (name, host) in
        [("page", page.as_ref().map(|it| it as _)), ("board", board.as_ref().map(|it| it as _))]
    {
        match host {
            Ok(host) => hosts.push((name, host)),
            Err(error) => println!("The {name} {}", findings.explain(name, error)),
        }
    }
    for case in &cases {
        println!("{}", case.name);
        findings.check(case, &desktop, &hosts, folder)?;
    }
    findings.conclude()
}

impl Case {
    fn read(path: &Path, name: impl ToString) -> Result<Self> {
        Ok(Self {
            name: name.to_string(),
            replay: gx_desktop::read_replay(path)?,
            path: path::absolute(path)?,
        })
    }

    fn picture_name(&self, tick: u32, host: &str) -> String {
        let stem =
            self.name.trim_end_matches(".replay").replace(|letter: char| !letter.is_alphanumeric(), "-");
        format!("{}-tick-{tick}-{host}.png", stem.trim_matches('-'))
    }
}

/// The replays of the game `id` that are anywhere among the project's own files.
fn find_replays(game: &GameCrate, id: &str) -> Result<Vec<Case>> {
    let mut cases = Vec::new();
    for path in
        platform::own_files(&game.folder).filter(|path| path.extension() == Some(OsStr::new("replay")))
    {
        let case = Case::read(&path, path.strip_prefix(&game.folder)?.display())?;
        if case.replay.game == id {
            cases.push(case);
        } else {
            println!("{} is passed over: it is a replay of {}, not of {id}", case.name, case.replay.game);
        }
    }
    Ok(cases)
}

impl Findings {
    fn check(
        &mut self,
        case: &Case,
        desktop: &Desktop,
        hosts: &[(&'static str, &dyn Host)],
        folder: &Path,
    ) -> Result<()> {
        let say = |host: &str, text: &str| {
            let lines = Vec::from_iter(text.lines().filter(|line| !line.is_empty()));
            println!("  {host:9}{}", lines.join("\n           "));
        };
        let last = folder.join("last.png");
        let expected = desktop.play(case, case.replay.ticks(), &last)?;
        let ticks = expected.frames.len() as u32;
        self.has_failure |= expected.failure.is_some();
        say("desktop", &expected.failure.unwrap_or(format!("{ticks} ticks")));
        expected.notes.iter().for_each(|note| say("", note));

        for &(name, host) in hosts.iter().filter(|_| ticks > 0) {
            let played = match host.play(case, ticks, &last) {
                Ok(played) => played,
                Err(error) => {
                    say(name, &self.explain(name, &error));
                    continue;
                }
            };
            if let Some((tick, when)) = played.first_difference(&expected.frames) {
                self.has_difference = true;
                let [ours, theirs] = ["desktop", name].map(|host| folder.join(case.picture_name(tick, host)));
                desktop.play(case, tick + 1, &ours)?;
                host.play(case, tick + 1, &theirs)?;
                say(name, &format!("first differs at {when}\n{}\n{}", ours.display(), theirs.display()));
            } else if played.failure.is_none() {
                say(name, "the same frames");
            }
            self.has_failure |= played.failure.is_some();
            played.failure.iter().for_each(|failure| say(name, failure));
            played.notes.iter().filter(|note| !expected.notes.contains(note)).for_each(|note| say("", note));
        }
        Ok(())
    }

    /// Takes note of a host that could not play, and says why.
    fn explain(&mut self, host: &'static str, error: &anyhow::Error) -> String {
        if error.is::<Skip>() || error.is::<MissingTarget>() {
            self.skipped.extend((!self.skipped.contains(&host)).then_some(host));
            format!("is skipped: {error:#}\n")
        } else {
            self.has_failure = true;
            format!("cannot play it: {error:#}\n")
        }
    }

    fn conclude(self) -> Result<()> {
        let skipped = self.skipped.join(" and the ");
        if self.has_difference {
            println!("\n{USUAL_CAUSES}");
        }
        if !skipped.is_empty() {
            println!("\nNot checked: the {skipped}.");
        }
        ensure!(!self.has_difference, "the hosts give different frames");
        ensure!(!self.has_failure, "the game does not run to the end on every host");
        println!(
            "\nThe frames are the same on every host{}.",
            if skipped.is_empty() { "" } else { " that was checked" }
        );
        Ok(())
    }
}

impl Played {
    /// The first tick that is seen to differ, and how to name it.
    fn first_difference(&self, expected: &[Option<u32>]) -> Option<(u32, String)> {
        let differs = |(frame, expected): (&Option<u32>, _)| frame.is_some() && frame != expected;
        let Some(tick) = self.frames.iter().zip(expected).position(differs) else {
            let (tick, has_left) =
                (self.frames.len(), self.failure.is_none() && self.frames.len() < expected.len());
            return has_left
                .then(|| (tick as u32, format!("tick {tick}, before which the game has been left")));
        };
        let unseen = self.frames[..tick].iter().rposition(Option::is_some).map_or(0, |seen| seen + 1);
        let doubt = if unseen < tick {
            format!(", or in the frames that it dropped from tick {unseen}")
        } else {
            String::new()
        };
        Some((tick as u32, format!("tick {tick}{doubt}")))
    }

    /// Notes that the game stopped with this message.
    fn fail(&mut self, tick: usize, message: &str) {
        let what = if message.contains("memory allocation of") {
            "ran out of memory"
        } else if message.contains("stack")
            && (message.contains("overflowed") || message.contains("exceeded"))
        {
            "ran out of stack"
        } else {
            "stopped"
        };
        self.failure = Some(format!("{what} at tick {tick}:\n{message}"));
    }
}

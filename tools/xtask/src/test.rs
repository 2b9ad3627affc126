//! `cargo xtask test`: every check, the same locally and in CI.

use std::env::consts::EXE_SUFFIX;
use std::path::Path;
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, thread};

use anyhow::{Result, bail, ensure};
use serde_json::Value;

use crate::jobs::{self, Job};
use crate::{cargo, licences, root, sysroot, target_dir, web};

/// The crates under gx/.
const LIBRARIES: [&str; 10] = [
    "pocket-gx",
    "pocket-gx-assets",
    "pocket-gx-conform",
    "pocket-gx-desktop",
    "pocket-gx-engine",
    "pocket-gx-host",
    "pocket-gx-mash",
    "pocket-gx-panel",
    "pocket-gx-rp2040",
    "pocket-gx-web",
];

/// The test programs that run other builds. They take longest, so they start first.
const SLOW_TESTS: [&str; 4] = ["firmware", "install", "web", "release"];
const GAMEPAD_PROBE: &str = "pkg-config --exists libudev";

type Environment = Vec<(String, String)>;

/// What becomes of a check that needs a program which is not installed.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Skips {
    Report,
    Fail,
}

struct Checks {
    skips: Skips,
    skipped: String,
}

/// Builds the tests, then runs them beside the other checks, which take whatever time the tests leave.
pub(crate) fn run(skips: Skips) -> Result<()> {
    let (mut checks, started) = (Checks { skips, skipped: String::new() }, Instant::now());
    crate::run(&mut cargo("fmt --all --check"))?;
    licences::run()?;
    if cfg!(target_os = "linux") {
        checks.can_run("gamepads", GAMEPAD_PROBE)?;
    }
    let mut others = checks.other_languages()?;
    let (tests, cross) = thread::scope(|scope| {
        let cross = scope.spawn(|| sysroot::cross_environment(&target_dir()));
        (build_tests(), cross.join().expect("it does not panic"))
    });
    let mut tests = tests?;
    if cross.is_ok()
        && checks.can_run("the page in a browser", "chromium --version")?
        && works("npm --version")
    {
        tests.push(Job::new("tests in a browser: web", web::npm("test")));
    }
    if let Ok(cross) = &cross {
        others.extend(cross_lints(cross));
    }
    let mut environment = cross.or_else(|error| {
        checks.skip("the builds for other targets", &format!("{error:#}")).map(|()| Environment::new())
    })?;
    others.push(packages());

    let log = target_dir().join("skipped-tests.txt");
    fs::write(&log, "")?;
    environment.push(("POCKET_SKIP_LOG".into(), log.display().to_string()));
    environment.extend((skips == Skips::Fail).then(|| ("POCKET_NO_SKIPS".into(), "1".into())));
    let mut tests = Vec::from_iter(tests.into_iter().map(|test| test.with(&environment)));
    tests.sort_by_key(|test| {
        SLOW_TESTS.iter().position(|slow| test.name().ends_with(slow)).unwrap_or(usize::MAX)
    });
    let behind = |jobs: Vec<Job>, by| Vec::from_iter(jobs.into_iter().map(|job| job.in_background(by)));
    // The longer queue gets the larger share, so that neither is left to run alone at the end.
    jobs::run([(2, tests), (1, behind(workspace_checks(&environment), 7)), (1, behind(others, 10))])?;

    checks.skipped += &fs::read_to_string(log)?;
    if checks.skipped.is_empty() {
        println!("\nAll checks passed, in {} s.", started.elapsed().as_secs());
    } else {
        println!("\nThe checks that ran passed, BUT THESE DID NOT RUN:\n{}", checks.skipped);
    }
    Ok(())
}

/// Builds the tests, and runs nothing.
pub(crate) fn build() -> Result<()> {
    build_tests().map(drop)
}

/// Every step takes the same features, so that each crate is built once. The install test builds the default ones.
fn workspace(words: &str) -> Command {
    let mut command = cargo(words);
    command.args(["--locked", "--workspace"]);
    command.args((!cfg!(target_os = "linux") || works(GAMEPAD_PROBE)).then_some("--all-features"));
    command
}

/// Returns a job for each test program. Cargo would run them one at a time, and many of them leave a core idle.
fn build_tests() -> Result<Vec<Job>> {
    println!("== building the tests, which takes minutes the first time");
    let mut build = workspace("test --no-run --message-format=json-render-diagnostics");
    let output = build.stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "the tests did not build");
    let job = |built: Value| {
        let mut test =
            Command::new(built["executable"].as_str().filter(|_| built["profile"]["test"] == true)?);
        let folder = Path::new(built["manifest_path"].as_str()?).parent()?;
        test.current_dir(folder).env("CARGO_MANIFEST_DIR", folder);
        let place = folder.strip_prefix(root()).unwrap_or(folder).display();
        Some(Job::new(format!("tests of {place}: {}", built["target"]["name"].as_str()?), test))
    };
    let messages =
        serde_json::Deserializer::from_slice(&output.stdout).into_iter().collect::<Result<Vec<_>, _>>()?;
    let tests = Vec::from_iter(messages.into_iter().filter_map(job));
    ensure!(!tests.is_empty(), "Cargo named no test programs");
    Ok(tests)
}

/// The checks that need Cargo's lock on the folder where the tests were built.
fn workspace_checks(environment: &Environment) -> Vec<Job> {
    // Clippy compiles the converter again for the build scripts, which run it only once.
    let mut lints = workspace("clippy --all-targets --config profile.dev.build-override.opt-level=0");
    lints.args(["--", "-D", "warnings"]);
    let mut docs = workspace("doc --no-deps");
    docs.env("RUSTDOCFLAGS", "-D warnings");
    let examples = Job::new("examples in the docs", workspace("test --doc --no-fail-fast")).with(environment);
    // These end the run, so the ones that use every core go last.
    vec![examples, optimised_conformance(), Job::new("lints", lints), Job::new("docs", docs)]
}

/// Only gx takes a release's settings, so that the other crates are not built again.
fn optimised_conformance() -> Job {
    let mut test = workspace("test --test built_in");
    for setting in ["opt-level=3", "debug-assertions=false", "overflow-checks=false"] {
        test.args(["--config", &format!("profile.dev.package.pocket-gx.{setting}")]);
    }
    Job::new("conformance with gx as it is released", test)
}

/// Lints the code that runs on a board or in a page. The trials' build script also lints gx/assets without its converter.
fn cross_lints(cross: &Environment) -> Vec<Job> {
    let packages = [
        ("thumbv6m-none-eabi", "pocket-gx-rp2040 -p pocket-gx-bench-firmware -p board-trials"),
        ("thumbv8m.main-none-eabi", "pocket-gx-rp2040"),
        ("wasm32-unknown-unknown", "pocket-gx-web"),
    ];
    let lint = |(target, packages)| {
        let mut lints =
            cargo(&format!("clippy --locked --all-features -p {packages} --target {target} --release"));
        // Only build scripts are compiled, and they are not worth optimising.
        lints.args(["--config", "profile.release.package.pocket-gx.opt-level=0", "--", "-D", "warnings"]);
        lints.env("POCKET_CONVERTER", target_dir().join(format!("debug/pocket{EXE_SUFFIX}")));
        Job::new(format!("lints for {target}"), lints).with(cross)
    };
    packages.map(lint).into()
}

fn packages() -> Job {
    // Cargo verifies a package against cached copies of its siblings, which go stale while the version stays the same.
    let packages = format!("package --locked --allow-dirty --no-verify -p {}", LIBRARIES.join(" -p "));
    Job::new("packages", cargo(&packages))
}

impl Checks {
    fn other_languages(&mut self) -> Result<Vec<Job>> {
        let mut jobs = Vec::new();
        if self.can_run("the CI script's lints", "shellcheck --version")? {
            jobs.push(Job::new("CI script", program("shellcheck .ci/run")));
        }
        if self.can_run("the scripts' lints, types and tests", "npm --version")? {
            jobs.push(Job::new(
                "emulator packages",
                program("npm ci --prefix tools/emulator --no-audit --no-fund"),
            ));
            jobs.push(Job::new("emulator harness", program("npm run --prefix tools/emulator check")));
            // The tests in a browser need these too, and start at once.
            crate::run(&mut web::npm("ci --no-audit --no-fund"))?;
            jobs.push(Job::new("the page's lints and types", web::npm("run lint")));
        }
        Ok(jobs)
    }

    /// Whether the command line `probe` works. If not, `what` is skipped.
    fn can_run(&mut self, what: &str, probe: &str) -> Result<bool> {
        let works = works(probe);
        if !works {
            self.skip(what, &format!("`{probe}` fails (.ci/run lists the packages)"))?;
        }
        Ok(works)
    }

    fn skip(&mut self, what: &str, why: &str) -> Result<()> {
        if self.skips == Skips::Fail {
            bail!("cannot check {what}: {why}");
        }
        self.skipped += &format!("SKIPPED {what}: {why}\n");
        Ok(())
    }
}

/// A command line with no quoting, to run in the top folder.
fn program(line: &str) -> Command {
    let mut words = line.split(' ');
    let mut command = Command::new(words.next().unwrap_or_default());
    command.args(words).current_dir(root());
    command
}

fn works(line: &str) -> bool {
    program(line).stdout(Stdio::null()).stderr(Stdio::null()).status().is_ok_and(|status| status.success())
}

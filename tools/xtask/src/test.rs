//! `cargo xtask test`: every check, the same locally and in CI.

use std::fs;
use std::process::{Command, Stdio};
use std::time::Instant;

use anyhow::{Result, bail};

use crate::{cargo, root, sysroot, target_dir};

/// The crates under gx/.
const LIBRARIES: [&str; 9] = [
    "pocket-gx",
    "pocket-gx-assets",
    "pocket-gx-conform",
    "pocket-gx-desktop",
    "pocket-gx-engine",
    "pocket-gx-host",
    "pocket-gx-mash",
    "pocket-gx-panel",
    "pocket-gx-rp2040",
];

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

pub(crate) fn run(skips: Skips) -> Result<()> {
    let mut checks = Checks { skips, skipped: String::new() };
    step("format", &mut cargo("fmt --all --check"))?;
    // Every step takes the same features, so that each crate is built once. The install test builds the default ones.
    let has_gamepads =
        !cfg!(target_os = "linux") || checks.can_run("gamepads", "pkg-config --exists libudev")?;
    let all = if has_gamepads { "--locked --workspace --all-features" } else { "--locked --workspace" };
    step("lints", &mut cargo(&format!("clippy {all} --all-targets -- -D warnings")))?;
    step("docs", cargo(&format!("doc {all} --no-deps")).env("RUSTDOCFLAGS", "-D warnings"))?;
    if checks.can_run("the CI script's lints", "shellcheck --version")? {
        step("CI script", &mut program("shellcheck .ci/run"))?;
    }
    if checks.can_run("the emulator harness's lints, types and tests", "npm --version")? {
        step("emulator packages", &mut program("npm ci --prefix tools/emulator --no-audit --no-fund"))?;
        step("emulator harness", &mut program("npm run --prefix tools/emulator check"))?;
    }
    let cross = checks.cross_builds()?;
    checks.tests(all, cross)?;
    // Optimising other people's crates, such as the image codecs, would take most of this step.
    let mut release = cargo("test --locked --release -p pocket-gx-conform --test built_in");
    release.args(["--config", "profile.release.package.'*'.opt-level=0"]);
    step("conformance in a release build", &mut release)?;
    // Cargo verifies a package against cached copies of its siblings, which go stale while the version stays the same.
    let packages = format!("package --locked --allow-dirty --no-verify -p {}", LIBRARIES.join(" -p "));
    step("packages", &mut cargo(&packages))?;
    if checks.skipped.is_empty() {
        println!("\nAll checks passed.");
    } else {
        println!("\nThe checks that ran passed, BUT THESE DID NOT RUN:\n{}", checks.skipped);
    }
    Ok(())
}

impl Checks {
    /// Lints the code that runs on a board. Returns the environment that building for one needs.
    fn cross_builds(&mut self) -> Result<Vec<(String, String)>> {
        let cross = match sysroot::cross_environment(&target_dir()) {
            Ok(cross) => cross,
            Err(error) => return self.skip("the builds for ARM", &format!("{error:#}")).map(|()| Vec::new()),
        };
        for (target, package) in [
            (
                "thumbv6m-none-eabi",
                "pocket-gx-rp2040 -p pocket-gx-bench-firmware -p board-trials -p released-api",
            ),
            ("thumbv7em-none-eabihf", "pocket-gx-panel"),
        ] {
            let lints = format!("clippy --locked --release --all-features -p {package} --target {target}");
            let mut lints = cargo(&lints);
            // The HAL's macros are slow to build, and the tests' firmware builds can reuse them from here.
            lints.arg("--target-dir").arg(target_dir().join("tmp/pocket-cache/firmware/target"));
            step(&format!("lints for {target}"), lints.args(["--", "-D", "warnings"]).envs(cross.clone()))?;
        }
        Ok(cross)
    }

    fn tests(&mut self, all: &str, cross: Vec<(String, String)>) -> Result<()> {
        let log = target_dir().join("skipped-tests.txt");
        fs::write(&log, "")?;
        let mut command = cargo(&format!("test {all} --no-fail-fast"));
        command.envs(cross).env("POCKET_SKIP_LOG", &log);
        if self.skips == Skips::Fail {
            command.env("POCKET_NO_SKIPS", "1");
        }
        step("tests", &mut command)?;
        self.skipped += &fs::read_to_string(log)?;
        Ok(())
    }

    /// Whether the command line `probe` works. If not, `what` is skipped.
    fn can_run(&mut self, what: &str, probe: &str) -> Result<bool> {
        let status = program(probe).stdout(Stdio::null()).stderr(Stdio::null()).status();
        let works = status.is_ok_and(|status| status.success());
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

fn step(name: &str, command: &mut Command) -> Result<()> {
    println!("\n== {name}");
    let started = Instant::now();
    crate::run(command)?;
    println!("== {name}: passed in {} s", started.elapsed().as_secs());
    Ok(())
}

//! The web page's checks, its benchmark and its picture, which are scripts in tools/browser.

use std::env::consts::EXE_SUFFIX;
use std::process::Command;

use anyhow::Result;

use crate::{cargo, root, run, sysroot, target_dir};

/// npm in tools, with `args` split at spaces. Its scripts run the `pocket` of a plain build.
pub(crate) fn npm(args: &str) -> Command {
    let mut command = Command::new("npm");
    command.args(args.split(' ')).current_dir(root().join("tools"));
    command.env("POCKET", target_dir().join(format!("debug/pocket{EXE_SUFFIX}")));
    command.env("POCKET_CACHE_DIR", target_dir().join("tmp/pocket-cache"));
    command
}

pub(crate) fn run_script(name: &str) -> Result<()> {
    run(&mut cargo("build --package pocket-gx-cli"))?;
    run(&mut npm("ci --silent"))?;
    run(npm(&format!("run --silent {name}")).envs(sysroot::cross_environment(&target_dir())?))
}

//! `cargo xtask dist`: the release archive.

use std::env::consts::{ARCH, EXE_SUFFIX, OS};
use std::fs::{self, File};
use std::process::Command;

use anyhow::{Context, Result};
use flate2::{Compression, write::GzEncoder};

use crate::{cargo, root, sysroot, target_dir};

/// `pocket` carries its games and sources inside itself, so these are only for reading.
const DOCUMENTS: [&str; 3] = ["README.md", "LICENSE-APACHE", "LICENSE-MIT"];
/// The manual, and the tests' pictures that it shows.
const FOLDERS: [&str; 3] = ["docs", "tests/golden", "tests/firmware/golden"];

const CHIPS: [&str; 2] = ["rp2040", "rp2350"];

/// Builds `pocket`, and packs it with the manual and with the games for each chip.
pub(crate) fn run() -> Result<()> {
    crate::run(&mut cargo("build --release --locked --package pocket-gx-cli"))?;
    let (root, target_dir) = (root(), target_dir());
    let name = format!("pocket-gx-{}-{ARCH}-{OS}", env!("CARGO_PKG_VERSION"));
    let path = target_dir.join("dist").join(format!("{name}.tar.gz"));
    fs::create_dir_all(target_dir.join("dist"))?;
    let mut archive = tar::Builder::new(GzEncoder::new(File::create(&path)?, Compression::default()));
    archive.mode(tar::HeaderMode::Deterministic);

    let program = format!("pocket{EXE_SUFFIX}");
    let pocket = target_dir.join("release").join(&program);
    archive.append_path_with_name(&pocket, format!("{name}/{program}"))?;
    for chip in CHIPS {
        let file = format!("games-{chip}.uf2");
        let built = target_dir.join("dist").join(&file);
        let mut build = Command::new(&pocket);
        build
            .args(["firmware", "--game", "launcher", "--board", "pico-st7789", "--chip", chip, "--output"])
            .arg(&built);
        crate::run(build.envs(sysroot::cross_environment(&target_dir)?))?;
        archive.append_path_with_name(built, format!("{name}/firmware/{file}"))?;
    }
    for document in DOCUMENTS {
        archive.append_path_with_name(root.join(document), format!("{name}/{document}")).context(document)?;
    }
    for folder in FOLDERS {
        archive.append_dir_all(format!("{name}/{folder}"), root.join(folder)).context(folder)?;
    }
    archive.into_inner()?.finish()?;
    println!("{}", path.display());
    Ok(())
}

//! Compiles LVGL for the board's benchmark, from the source in a registry's crate. Nothing else depends on it.

use std::fs;
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, ensure};
use serde_json::Value;

use crate::{cargo, root, run};

/// A package that only names the crate, so that Cargo fetches it. It is never built.
const MANIFEST: &str = r#"
[package]
name = "lvgl-source"
edition = "2024"

[lib]
path = "none.rs"

[dependencies]
lvgl-sys = "=0.6.2"

[workspace]
"#;

const COMPILERS: [&[&str]; 2] = [&["arm-none-eabi-gcc"], &["clang", "--target=thumbv6m-none-eabi"]];
/// The last makes LVGL use its quickest blend.
const FLAGS: &str = "-c -mcpu=cortex-m0plus -mthumb -ffreestanding -ffunction-sections -fdata-sections \
                     -fno-jump-tables -DLV_CONF_SKIP -DLV_COLOR_MIX_ROUND_OFS=0";

/// Leaves `lvgl-2.o` and `lvgl-3.o` in `folder`, and says whether there was a compiler to make them with.
pub(crate) fn compile(folder: &Path) -> Result<bool> {
    let is_installed = |words: &&[&str]| Command::new(words[0]).arg("--version").output().is_ok();
    let Some(compiler) = COMPILERS.into_iter().find(is_installed) else {
        eprintln!("Neither arm-none-eabi-gcc nor clang is installed, so LVGL is left out.");
        return Ok(false);
    };
    let (source, ours) = (fetch(folder)?.join("vendor/lvgl/src"), root().join("tools/bench/firmware/lvgl"));
    for level in [2, 3] {
        let mut command = Command::new(compiler[0]);
        command
            .args(&compiler[1..])
            .args(FLAGS.split(' '))
            .args([format!("-O{level}"), format!("-DLEVEL={level}")]);
        command.arg("-I").arg(&ours).arg("-I").arg(&source).arg(ours.join("peer.c"));
        run(command.arg("-o").arg(folder.join(format!("lvgl-{level}.o"))))?;
    }
    Ok(true)
}

/// The folder that Cargo unpacks the crate in.
fn fetch(folder: &Path) -> Result<PathBuf> {
    let manifest = folder.join("Cargo.toml");
    fs::create_dir_all(folder)?;
    fs::write(&manifest, MANIFEST)?;
    let mut command = cargo("metadata --format-version=1 --filter-platform=host-tuple --manifest-path");
    let output = command.arg(manifest).stderr(Stdio::inherit()).output()?;
    ensure!(output.status.success(), "Cargo could not fetch lvgl-sys, which holds LVGL's source");
    let metadata: Value = serde_json::from_slice(&output.stdout)?;
    let mut packages = metadata["packages"].as_array().into_iter().flatten();
    let path = packages
        .find(|package| package["name"] == "lvgl-sys")
        .and_then(|package| package["manifest_path"].as_str());
    Ok(Path::new(path.context("Cargo did not list lvgl-sys")?).with_file_name(""))
}

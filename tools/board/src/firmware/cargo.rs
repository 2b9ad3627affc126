//! Runs Cargo, and turns the failures that are no fault of the code into advice.

use std::io::{self, BufRead, BufReader, IsTerminal, Write};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};

use anyhow::{Context, Result, anyhow};
use serde_json::Value;

use crate::Chip;
use crate::image::too_large;

pub(super) const NO_CARGO: &str = "cannot run cargo. Building firmware needs Rust: see https://rustup.rs";

/// Builds one program of the project in `folder` and returns the path of its ELF file.
pub(super) fn build(
    chip: &Chip,
    folder: &Path,
    program: &str,
    target_dir: &Path,
    levels: Option<&Path>,
) -> Result<PathBuf> {
    let mut cargo = Command::new("cargo");
    cargo.current_dir(folder).stdout(Stdio::piped());
    cargo.args(["rustc", "--release", "--message-format=json", "--target", chip.rust_target]);
    cargo.args(["--bin", program, "--target-dir"]).arg(target_dir);
    if !io::stderr().is_terminal() {
        cargo.arg("--quiet");
    }
    cargo.args(["--", "-Clink-arg=-Tlink.x", "-Clink-arg=--nmagic"]);
    // Flags meant for the desktop, such as its linker or CPU, would break this build.
    cargo.env_remove("RUSTFLAGS").env_remove("CARGO_ENCODED_RUSTFLAGS");
    match levels {
        Some(path) => cargo.env("POCKET_LEVELS", path),
        None => cargo.env_remove("POCKET_LEVELS"),
    };

    let mut child = cargo.spawn().context(NO_CARGO)?;
    let (mut elf, mut advice) = (None, None);
    for line in BufReader::new(child.stdout.take().expect("stdout is piped")).lines() {
        let message: Value = serde_json::from_str(&line?).unwrap_or_default();
        if let Some(path) = message["executable"].as_str() {
            elf = Some(PathBuf::from(path));
        }
        if let (Some(text), None) = (message["message"]["rendered"].as_str(), &advice) {
            advice = explain(text, chip);
            if advice.is_none() {
                let _ = write!(io::stderr(), "{text}");
            }
        }
    }
    let succeeded = child.wait()?.success();
    elf.filter(|_| succeeded).ok_or_else(|| anyhow!(advice.unwrap_or("the firmware did not build".into())))
}

fn explain(diagnostic: &str, chip: &Chip) -> Option<String> {
    if diagnostic.contains("can't find crate for `core`") {
        return Some(format!(
            "Rust's target for the Pico is not installed. Run:\n\n    rustup target add {}",
            chip.rust_target
        ));
    }
    if diagnostic.contains("BOARD.check(PROGRAM)") {
        return Some(diagnostic.lines().next()?.split_once("panicked: ")?.1.to_owned());
    }
    let regions = [("FLASH", "flash", chip.program_flash_bytes), ("RAM", "RAM", chip.ram_bytes)];
    regions.into_iter().find_map(|(region, memory, size)| {
        let phrase = format!("will not fit in region '{region}': overflowed by ");
        let amounts =
            diagnostic.split(&phrase).skip(1).filter_map(|rest| rest.split(' ').next()?.parse().ok());
        amounts.max().map(|excess: usize| too_large(memory, size + excess, size))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RP2040;

    #[test]
    fn an_overflow_is_given_in_sizes() {
        let linker = "rust-lld: error: section '.bss' will not fit in region 'RAM': overflowed by 1024 bytes\n\
                      rust-lld: error: section '.uninit' will not fit in region 'RAM': overflowed by 2048 bytes";
        let advice = explain(linker, &RP2040).unwrap();
        assert!(advice.contains("needs 266.0 KB of RAM and the board has 264.0 KB"));
        assert_eq!(explain("error[E0308]: mismatched types", &RP2040), None);
    }
}

//! The drive that a Pico shows while it is in BOOTSEL mode.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail, ensure};

use crate::{Chip, Image};

const INFO_FILE: &str = "INFO_UF2.TXT";
const WHAT_TO_PRESS: &str = "Unplug the Pico, hold its BOOTSEL button, plug it in with a cable that carries data, \
    and let go when the RPI-RP2 drive appears.";

/// The mounted BOOTSEL drive of a chip.
#[derive(Debug)]
pub struct Drive {
    path: PathBuf,
    chip: &'static Chip,
}

impl Drive {
    /// Checks that a folder is such a drive. Another chip would take the file and ignore it.
    pub fn open(path: &Path, chip: &'static Chip) -> Result<Drive> {
        let shown = path.display();
        let info = fs::read(path.join(INFO_FILE)).with_context(|| {
            format!("{shown} is not a Pico in BOOTSEL mode. {WHAT_TO_PRESS}\nReading {INFO_FILE}")
        })?;
        let info = String::from_utf8_lossy(&info);
        let id = info.lines().find_map(|line| line.strip_prefix("Board-ID:")).map_or("missing", str::trim);
        ensure!(
            id == chip.drive_id,
            "{shown} is not an {}: its Board-ID is {id}. This firmware runs on the first Pico, not on a Pico 2.",
            chip.name
        );
        Ok(Drive { path: path.to_owned(), chip })
    }

    /// Looks through the drives that are mounted.
    pub fn find(chip: &'static Chip) -> Result<Drive> {
        let found = Drive::choose(mount_points(), chip);
        let device = format!("/dev/disk/by-label/{}", chip.drive_id);
        if found.is_err() && Path::new(&device).exists() {
            return found.context(format!("if the Pico is not mounted, run `udisksctl mount -b {device}`"));
        }
        found
    }

    fn choose(mount_points: Vec<PathBuf>, chip: &'static Chip) -> Result<Drive> {
        let candidates = mount_points.iter().filter(|path| path.join(INFO_FILE).is_file());
        let (mut picos, mut others): (Vec<_>, Vec<_>) =
            candidates.map(|path| Drive::open(path, chip)).partition(Result::is_ok);
        if picos.len() > 1 {
            let paths: Vec<_> =
                picos.iter().flatten().map(|drive| drive.path.display().to_string()).collect();
            bail!("several Picos are in BOOTSEL mode ({}); choose one with --drive", paths.join(", "));
        }
        match picos.pop().or(others.pop()) {
            Some(drive) => drive,
            None => {
                bail!("no Pico found. {WHAT_TO_PRESS} If it is mounted somewhere unusual, give --drive PATH.")
            }
        }
    }

    /// Where it is mounted.
    pub fn path(&self) -> &Path {
        &self.path
    }

    /// Copies the program, after which the Pico restarts into it.
    pub fn write(&self, image: &Image) -> Result<()> {
        // The Pico may have been unplugged during the build, leaving an ordinary folder.
        Drive::open(&self.path, self.chip)?;
        let copy = || {
            let mut file = File::create(self.path.join("pocket-gx.uf2"))?;
            file.write_all(&image.to_uf2())?;
            // The drive vanishes as the last block arrives, which can fail the flush.
            file.sync_all()
                .or_else(|error| if self.path.join(INFO_FILE).exists() { Err(error) } else { Ok(()) })
        };
        copy().with_context(|| format!("cannot copy the firmware to {}", self.path.display()))
    }
}

fn mount_points() -> Vec<PathBuf> {
    if cfg!(windows) {
        ('D'..='Z').map(|letter| format!("{letter}:\\").into()).collect()
    } else if cfg!(target_os = "macos") {
        fs::read_dir("/Volumes").into_iter().flatten().flatten().map(|entry| entry.path()).collect()
    } else {
        fat_mounts(&String::from_utf8_lossy(&fs::read("/proc/self/mounts").unwrap_or_default()))
    }
}

/// Only FAT file systems are looked at, so that a dead network mount cannot hang the search.
fn fat_mounts(table: &str) -> Vec<PathBuf> {
    let mount_point = |line: &str| match line.split(' ').collect::<Vec<_>>()[..] {
        [_, path, "vfat" | "msdos", ..] => Some(path.replace("\\040", " ").replace("\\134", "\\").into()),
        _ => None,
    };
    table.lines().filter_map(mount_point).collect()
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_mount_table_gives_fat_drives() {
        let table = "/dev/sda1 / ext4 rw 0 0\n/dev/sdb1 /media/a\\040b/RPI-RP2 vfat rw 0 0\n";
        assert_eq!(fat_mounts(table), [Path::new("/media/a b/RPI-RP2")]);
    }

    #[test]
    fn exactly_one_rp2040_is_chosen() {
        let root = tempfile::tempdir().unwrap();
        for (name, id) in [("one", "RPI-RP2"), ("two", "RPI-RP2"), ("pico-2", "RP2350")] {
            fs::create_dir(root.path().join(name)).unwrap();
            let info = format!("UF2 Bootloader v3.0\r\nBoard-ID: {id}\r\n");
            fs::write(root.path().join(name).join(INFO_FILE), info).unwrap();
        }
        let choose = |names: &[&str]| {
            Drive::choose(names.iter().map(|name| root.path().join(name)).collect(), &crate::RP2040)
        };
        assert_eq!(choose(&["stick", "pico-2", "one"]).unwrap().path(), root.path().join("one"));
        assert!(choose(&["one", "two"]).unwrap_err().to_string().contains("--drive"));
        assert!(choose(&["pico-2"]).unwrap_err().to_string().contains("RP2350"));
        assert!(choose(&["stick"]).unwrap_err().to_string().contains("hold its BOOTSEL"));
    }
}

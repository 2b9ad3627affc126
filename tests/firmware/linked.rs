//! The two programs that nearly every test runs. Each is linked once for a chip, and a test only gives it a block.

use std::ops::Deref;
use std::process::Command;

use gx_board::{Chip, RP2040};

use crate::support::rig::{PICO, Rig};
use crate::support::{repo, succeeds};

/// The chip of the tests that name none. `POCKET_TEST_CHIP=rp2350` puts a Pico 2 in their boards.
pub(crate) fn chip() -> &'static Chip {
    std::env::var("POCKET_TEST_CHIP").map_or(&RP2040, |name| name.parse().unwrap())
}

/// A rig that has a program in `linked.uf2`, and the same in `firmware.uf2`, for `pico-st7789`.
pub(crate) struct Linked(Rig);

impl Linked {
    /// The launcher, with all its games and the test card.
    pub(crate) fn games(test: &str, chip: &Chip) -> Option<Self> {
        Self::new(test, chip, "games/launcher", "--game launcher")
    }

    /// The game in `trials`.
    pub(crate) fn trials(test: &str, chip: &Chip) -> Option<Self> {
        Self::new(test, chip, "tests/firmware/trials", "")
    }

    pub(crate) fn new(test: &str, chip: &Chip, folder: &str, words: &str) -> Option<Self> {
        let rig = Rig::new(test)?;
        let mut link = rig.pocket(&format!("firmware --board {PICO} --chip {} {words} --output", chip.id()));
        succeeds(link.arg(rig.path("linked.uf2")).current_dir(repo(folder)));
        std::fs::copy(rig.path("linked.uf2"), rig.path("firmware.uf2")).unwrap();
        Some(Self(rig))
    }

    /// The command that makes `firmware.uf2` from it. No Rust is on its path.
    pub(crate) fn baking(&self, board: &str, words: &str) -> Command {
        let mut command =
            self.pocket(&format!("firmware --from linked.uf2 --output firmware.uf2 --board {board} {words}"));
        command.env("PATH", "");
        command
    }

    /// Makes `firmware.uf2`, and returns what was printed.
    #[track_caller]
    pub(crate) fn bake(&self, board: &str, words: &str) -> String {
        succeeds(&mut self.baking(board, words))
    }
}

impl Deref for Linked {
    type Target = Rig;

    fn deref(&self) -> &Rig {
        &self.0
    }
}

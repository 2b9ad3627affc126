//! A board is data: what `--from` makes of a firmware file, and what it refuses.

use std::fs;

use gx_board::{RP2040, shipped_board_file};

use crate::commands::make_drive;
use crate::linked::Linked;
use crate::support::rig::PICO;
use crate::support::{exits_with, repo, succeeds};
use crate::touch::RESTOUCH;

const LABEL: &[u8] = b"Pocket GX label";

/// The flash that a UF2 file holds.
pub(crate) fn pages(uf2: &[u8]) -> Vec<u8> {
    uf2.chunks(512).flat_map(|block| &block[32..][..256]).copied().collect()
}

/// The same file, with a change to its flash.
fn edited(uf2: &[u8], edit: impl FnOnce(&mut [u8])) -> Vec<u8> {
    let (mut file, mut flash) = (uf2.to_vec(), pages(uf2));
    edit(&mut flash);
    file.chunks_mut(512)
        .zip(flash.chunks(256))
        .for_each(|(block, page)| block[32..][..256].copy_from_slice(page));
    file
}

fn find(flash: &[u8], wanted: &[u8]) -> usize {
    flash.windows(wanted.len()).position(|bytes| bytes == wanted).unwrap()
}

#[test]
fn a_moved_file_is_what_a_build_gives_and_keeps_its_run_unless_given_another() {
    let Some(rig) = Linked::games("pocket firmware --from", &RP2040) else { return };
    let read = |name| fs::read(rig.path(name)).unwrap();
    let make = |words: &str| succeeds(&mut rig.pocket(&format!("firmware {words}")));
    rig.bake("sprig", "--demo --seed 3");
    let printed = make("--from firmware.uf2 --board picopad --output moved.uf2");
    assert!(
        printed.contains(
            "launcher on a screen of 320x240, with seed 3, played by its demo, which keeps no saves"
        ),
        "{printed}"
    );
    make("--board picopad --demo --seed 3 --output built.uf2");
    assert!(read("moved.uf2") == read("built.uf2"));

    make_drive(&rig, "pico", "RPI-RP2");
    succeeds(
        rig.pocket(&format!("flash --from moved.uf2 --board {PICO} --level 1 --drive pico")).env("PATH", ""),
    );
    assert!(read("pico/pocket-gx.uf2") == read("linked.uf2"));
}

#[test]
fn each_file_that_cannot_be_moved_is_refused_by_name() {
    let Some(rig) = Linked::games("what --from refuses", &RP2040) else { return };
    let good = fs::read(rig.path("linked.uf2")).unwrap();
    let (label, last) = (find(&pages(&good), LABEL), pages(&good).len() - 256);
    let write = |name: &str, bytes: &[u8]| fs::write(rig.path(name), bytes).unwrap();
    write("foreign.uf2", &edited(&good, |flash| flash[label] = 0));
    write("newer.uf2", &edited(&good, |flash| flash[label + LABEL.len()] = 2));
    write("bad-label.uf2", &edited(&good, |flash| flash[label + LABEL.len() + 1] = 0));
    write("bad-code.uf2", &edited(&good, |flash| flash[100_000] ^= 1));
    write("bad-block.uf2", &edited(&good, |flash| flash[last] ^= 1));
    write("short.uf2", &good[..good.len() - 512]);
    write("other.replay", b"pocket-replay 1\ngame other\n");
    make_drive(&rig, "pico-2", "RP2350");
    let firmware = |from: &str, rest: &str| format!("firmware --output out.uf2 --from {from} --board {rest}");
    for (words, status, expected) in [
        (firmware("foreign.uf2", PICO), 1, "foreign.uf2: this is not Pocket GX firmware"),
        (firmware("other.replay", PICO), 1, "other.replay: this is not a UF2 file"),
        (firmware("newer.uf2", PICO), 1, "has version 2, and this pocket writes version 1"),
        (firmware("bad-label.uf2", PICO), 1, "bad-label.uf2: this firmware is damaged"),
        (firmware("bad-code.uf2", PICO), 1, "bad-code.uf2: this firmware is damaged"),
        (firmware("bad-block.uf2", PICO), 1, "bad-block.uf2: this firmware is damaged"),
        (format!("emulate bad-code.uf2 --board {PICO}"), 1, "this firmware is damaged"),
        (firmware("short.uf2", PICO), 1, "cut short"),
        (
            firmware("linked.uf2", "picopad --chip rp2350"),
            1,
            "for the RP2040 (Pico), and the board has an RP2350",
        ),
        (format!("flash --from linked.uf2 --board {PICO} --drive pico-2"), 1, "pico-2 is an RP2350 (Pico 2)"),
        (firmware("linked.uf2", "sprig --game asteroids"), 1, "does not fit this board's glass of 160x128"),
        (
            firmware("linked.uf2", "picopad --replay other.replay"),
            1,
            "a replay of other, and the game is launcher",
        ),
        (firmware("linked.uf2", "picopad --backend gdi"), 2, "cannot be used with"),
        (format!("firmware --output linked.uf2 --from linked.uf2 --board {PICO}"), 2, "--from"),
    ] {
        let message = exits_with(status, &mut rig.pocket(&words));
        assert!(message.contains(expected), "{words}: {message}");
    }
    assert!(!rig.path("out.uf2").exists());
}

#[test]
fn a_replay_of_other_assets_gets_a_warning_and_one_of_these_gets_none() {
    let Some(rig) = Linked::games("a replay of other assets", &RP2040) else { return };
    let warnings = |game: &str, levels: &str| {
        succeeds(&mut rig.pocket(&format!("play {game} --headless --ticks 2 --record run.replay {levels}")));
        String::from_utf8(rig.baking(PICO, "--replay run.replay").output().unwrap().stderr).unwrap()
    };
    assert_eq!([warnings("launcher", ""), warnings("bust-this", ""), warnings("bricks", "")], [""; 3]);
    for name in ["plain.xml", "ball.bmp", "bat.bmp", "brick.bmp", "sky.bmp"] {
        fs::copy(repo("tests/levels/data").join(name), rig.path(name)).unwrap();
    }
    let warning = warnings("bust-this", "--levels plain.xml");
    assert!(warning.starts_with("warning: run.replay was recorded with other levels or assets"), "{warning}");
}

/// The label is edited to say that there is less heap, as a large static would. What the platform really needs, and
/// what the label really says, are measured.
#[test]
fn firmware_is_refused_when_the_platform_could_not_start_in_its_heap_and_not_much_sooner() {
    let Some(rig) = Linked::games("a heap too small to start in", &RP2040) else { return };
    let chord = "[[chords]]\nkeys = [\"a\", \"b\"]\ngives = \"c\"\nafter_ms = 1\nwhen = \"held\"\n";
    let board = shipped_board_file(RESTOUCH).unwrap().replace("[pins]", "[pins]\nspeaker = 2");
    fs::write(rig.path("fullest.toml"), format!("{board}[buttons]\na = 3\nb = 4\n{}", chord.repeat(8)))
        .unwrap();
    let good = fs::read(rig.path("linked.uf2")).unwrap();
    for (board, words) in [("fullest.toml", "--test-card --console"), ("waveshare-lcd-1-3", "--test-card")] {
        rig.bake(board, words);
        let ram = rig.emulate(board, "--ticks 2").ram;
        let sizes = [ram.static_bytes, RP2040.ram_bytes - 32 * 1024 - ram.static_bytes];
        let heap = 4 + find(&pages(&good), &sizes.map(|bytes| (bytes as u32).to_le_bytes()).concat());
        let with_heap = |bytes: usize| {
            let file = edited(&good, |flash| {
                let is_end = |&end: &usize| crc32fast::hash(&flash[..end]).to_le_bytes() == flash[end..][..4];
                let end = (flash.len() - 260..).find(is_end).unwrap();
                flash[heap..][..4].copy_from_slice(&(bytes as u32).to_le_bytes());
                let checksum = crc32fast::hash(&flash[..end]);
                flash[end..][..4].copy_from_slice(&checksum.to_le_bytes());
            });
            fs::write(rig.path("linked.uf2"), file).unwrap();
            rig.baking(board, words)
        };
        println!("{board}: {ram:?}");
        assert!(exits_with(1, &mut with_heap(ram.heap_bytes - 1)).contains("the firmware could not start"));
        succeeds(&mut with_heap(ram.heap_bytes + 1536));
    }
}

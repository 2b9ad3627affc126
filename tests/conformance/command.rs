//! `pocket conform`.

use std::fs;
use std::path::Path;
use std::process::Command;

use crate::support::{exits_with, pocket, repo, succeeds};

/// A red dot at (1, 0) on black.
const DOT: &str = r#"{"name":"dot","background":0,"calls":[["pen",63488],["polyline",1,0,2,0]],"expect":"0000 f800 0000*254"}"#;

fn row<'a>(table: &'a str, feature: &str) -> Vec<&'a str> {
    table.lines().find_map(|line| line.strip_prefix(feature)).unwrap().split_whitespace().collect()
}

fn with_cases(dir: &Path, cases: impl AsRef<[u8]>) -> Command {
    fs::write(dir.join("cases.jsonl"), cases).unwrap();
    let mut command = pocket(dir);
    command.args(["conform", "--backend", "gdi", "--random", "0", "--gdi-cases", "cases.jsonl"]);
    command
}

#[test]
fn it_prints_backends_against_features_and_leaves_no_files() {
    let dir = tempfile::tempdir().unwrap();
    let table = succeeds(pocket(dir.path()).args(["conform", "--random", "40", "--seed", "5000"]));
    assert_eq!(row(&table, ""), ["gx", "gapidraw", "gdi"]);
    assert_eq!(row(&table, "random extremes"), ["20", "ok"].repeat(3));
    assert_eq!(row(&table, "frame-buffer layouts")[1..], ["ok", "-", "-"]);
    assert_eq!(fs::read_dir(dir.path()).unwrap().count(), 0);
}

#[test]
fn it_adds_cases_on_a_screen_of_any_size() {
    let dir = tempfile::tempdir().unwrap();
    let table = succeeds(pocket(dir.path()).args([
        "conform",
        "--random",
        "0",
        "--screen",
        "131x67",
        "--backend",
        "gdi",
    ]));
    assert_eq!(row(&table, "screen sizes"), ["19", "ok"]);
}

#[test]
fn the_device_context_draws_what_wine_drew() {
    let dir = tempfile::tempdir().unwrap();
    let cases = fs::read(repo("tests/conformance/gdi-cases.jsonl")).unwrap();
    assert_eq!(row(&succeeds(&mut with_cases(dir.path(), cases)), "GDI cases"), ["1452", "ok"]);
}

#[test]
fn a_file_from_a_windows_editor_and_edges_in_any_order_are_read() {
    let dir = tempfile::tempdir().unwrap();
    let vast = r#"{"name":"vast","background":7,"calls":[["rectangle",2147483647,99,-2147483648,15]],"expect":"7*240 0*16"}"#;
    let text = format!("\u{FEFF}{DOT}\r\n\r\n{vast}\r\n");
    let utf16 = Vec::from_iter(text.encode_utf16().flat_map(u16::to_le_bytes));
    assert_eq!(row(&succeeds(&mut with_cases(dir.path(), utf16)), "GDI cases"), ["2", "ok"]);
}

#[test]
fn a_wrong_pixel_beyond_the_tolerance_is_named_and_drawn() {
    let dir = tempfile::tempdir().unwrap();
    let near = |expected| DOT.replace("f800", expected).replace("\"calls\"", "\"tolerance\":2,\"calls\"");
    let message = exits_with(1, &mut with_cases(dir.path(), near("e842") + "\n" + &near("f860")));
    assert!(message.contains("1 of 2 checks passed"), "{message}");
    assert!(message.contains("\"dot, line 2\"") && message.contains("(1, 0) is 0xf800 and should be 0xf860"));
    for kind in ["expected", "actual", "difference"] {
        assert!(dir.path().join(format!("conform-failures/gdi/dot-line-2.{kind}.png")).is_file());
    }
}

#[test]
fn a_bad_line_is_refused_with_its_number_and_cause() {
    let dir = tempfile::tempdir().unwrap();
    let call = |call: &str| DOT.replace(r#"["pen",63488]"#, call);
    let lines = [
        (DOT[..40].into(), "one whole case"),
        (DOT.replace("\"expect\"", "\"expected\""), "missing field `expect`"),
        (DOT.replace("*254", "*253"), "1 short of 16x16"),
        (DOT.replace("*254", "*99999999999"), "more than 16x16"),
        (DOT.replace("f800", "red"), "\"red\" is not a pixel"),
        (call("[]"), "in call 1: a call must start with its name"),
        (call(r#"["arc",1]"#), "no call \"arc\": choose from pen, brush"),
        (call(r#"["move_to",1]"#), "arguments for `move_to x y`"),
        (call(r#"["move_to",1,2.5]"#), "2.5 is not a whole number"),
        (call(r#"["move_to",1,2147483648]"#), "2147483648 is not a whole number of 32 bits"),
        (call(r#"["pen",65536]"#), "from 0 to 65535"),
        (call(r#"["rop2",0]"#), "from 1 to 16"),
        (call(r#"["fill_mode",3]"#), "2 (winding), not 3"),
        (call(r#"["polygon",1,2,3]"#), "an x but no y"),
        (call(r#"["bit_blt",0,0,1,1,0,0,204]"#), "needs the case to have a \"source\""),
        (call(&format!("[\"polygon\"{}]", ",1".repeat(40_000))), "longer than 65536 bytes"),
    ];
    for (line, cause) in lines {
        let message = exits_with(1, &mut with_cases(dir.path(), format!("{DOT}\n\n{line}\n")));
        assert!(message.contains("cases.jsonl:3: ") && message.contains(cause), "{cause}: {message}");
    }
    assert!(exits_with(1, &mut with_cases(dir.path(), "\n")).contains("no cases"));
}

#[test]
fn a_wrong_call_is_told_apart_from_bad_input() {
    let dir = tempfile::tempdir().unwrap();
    let conform = |code, args: &[&str]| exits_with(code, pocket(dir.path()).arg("conform").args(args));
    assert!(conform(2, &["--backend", "opengl"]).contains("gapidraw"));
    assert!(conform(2, &["--backend", "gx", "--gdi-cases", "none.jsonl"]).contains("--backend gdi"));
    assert!(conform(1, &["--gdi-cases", "none.jsonl"]).contains("none.jsonl"));
}

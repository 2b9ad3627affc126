//! The benchmark, when its results cannot be printed.

#![cfg(target_os = "linux")]

use std::fs::File;
use std::process::{Command, Stdio};

#[test]
fn a_closed_pipe_is_a_quiet_end_and_a_full_device_an_error() {
    let closed_pipe = Stdio::from(std::io::pipe().unwrap().1);
    for (output, status) in [(closed_pipe, 0), (File::create("/dev/full").unwrap().into(), 1)] {
        let mut command = Command::new(env!("CARGO_BIN_EXE_pocket-gx-bench"));
        let ended = command.arg("frame").stdout(output).output().unwrap();
        let message = String::from_utf8_lossy(&ended.stderr);
        assert_eq!(ended.status.code(), Some(status), "{message}");
        assert_eq!(message.contains("cannot write to standard output"), status == 1, "{message}");
    }
}

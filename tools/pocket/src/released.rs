//! Every released command line still parses.

use clap::Parser;
use gx_desktop::Options;

use crate::Cli;

const RELEASES: [&str; 1] = [include_str!("../../../tests/release/1/commands.txt")];

#[test]
fn every_released_command_and_option_parses() {
    let lines = RELEASES.iter().flat_map(|text| text.lines()).filter(|line| !line.starts_with('#'));
    for line in lines {
        if let Some(options) = line.strip_prefix("game ") {
            Options::from_args(options.split(' ')).unwrap_or_else(|error| panic!("{line}: {error}"));
        }
        let line =
            line.strip_prefix("game ").map_or(line.into(), |rest| format!("pocket play bricks {rest}"));
        // Help and the version come as errors that are meant for standard output.
        let error = Cli::try_parse_from(line.split(' ')).err().filter(clap::Error::use_stderr);
        assert!(error.is_none(), "{line}: {}", error.unwrap());
    }
}

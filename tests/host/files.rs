//! Screenshots and animations.

use std::fs::File;
use std::io::BufReader;
use std::time::Duration;

use image::AnimationDecoder;
use image::codecs::gif::GifDecoder;

use crate::support::{checksum, exits_with, pocket, read_trace, succeeds};

#[test]
fn the_screenshot_is_the_last_frame_of_the_trace() {
    let dir = tempfile::tempdir().unwrap();
    let args = "play bust-this --headless --demo --ticks 400 --scale 3 --trace t --screenshot s.png";
    succeeds(pocket(dir.path()).args(args.split(' ')));
    let picture = image::open(dir.path().join("s.png")).unwrap().into_rgb8();
    assert_eq!(picture.dimensions(), (240, 320));
    assert_eq!(read_trace(&dir.path().join("t"))[399]["frame"], checksum(&picture));
}

#[test]
fn a_gif_lasts_as_long_as_the_run_and_reports_progress() {
    let dir = tempfile::tempdir().unwrap();
    let args = "play bust-this --headless --demo --ticks 1501 --gif run.gif";
    assert_eq!(
        exits_with(0, pocket(dir.path()).args(args.split(' '))),
        "run.gif: 1500 of 1501 ticks (99%)\n"
    );
    let file = File::open(dir.path().join("run.gif")).unwrap();
    assert!(file.metadata().unwrap().len() < 1 << 20);
    let frames = GifDecoder::new(BufReader::new(file)).unwrap().into_frames();
    let length: Duration = frames.map(|frame| Duration::from(frame.unwrap().delay())).sum();
    assert_eq!(length, Duration::from_millis(1501 * 20));
}

//! Level sets: numbering, Windows names, shared images and the files to watch.

use bust_this::level::LevelSet;
use gx_levels::Storage;

use crate::workshop::{PLAIN, Workshop, edited};

fn folder_of(names: &[&str]) -> Workshop {
    let workshop = Workshop::new();
    names.iter().for_each(|name| workshop.write(name, PLAIN));
    workshop
}

#[test]
fn levels_play_in_number_order_in_any_letter_case() {
    let mut names: Vec<_> = (1..=11).map(|number| format!("level{number}.xml")).collect();
    names[1] = "Level2.XML".into();
    names[2] = "level03.xml".into();
    let workshop = folder_of(&names.iter().map(String::as_str).collect::<Vec<_>>());
    let levels = workshop.level(&["check", "--json", "."]).levels();
    let files: Vec<_> = levels.iter().map(|level| &level["file"].as_str().unwrap()[2..]).collect();
    assert_eq!(files, names);
    assert_eq!(workshop.level(&["check", "--json", ".\\LEVEL1.xml"]).levels().len(), 1);
}

#[test]
fn files_that_are_not_played_get_a_warning() {
    for (name, cause) in [
        ("level3.xml", "there is a gap in the numbers, because level2.xml is missing"),
        ("level0.xml", "levels are numbered from 1"),
        ("level2.xml.txt", "levels are named level1.xml"),
        ("level01.xml", "level1.xml has the same number"),
    ] {
        let outcome = folder_of(&["level1.xml", name]).level(&["check", "--json", "."]);
        let (levels, warning) = (outcome.levels(), format!("{name}: not played: {cause}"));
        assert_eq!(levels.len(), 1);
        assert!(levels[0]["warnings"][0].as_str().unwrap().contains(&warning), "{}", outcome.stdout);
        assert!(outcome.stderr.contains(&warning));
    }
}

#[test]
fn a_folder_needs_one_first_level() {
    folder_of(&["level2.xml"]).level(&["check", "."]).assert_refused("there is no level1.xml");
    folder_of(&["level01.xml", "level001.xml"]).level(&["check", "."]).assert_refused("could be level1.xml");
}

#[test]
fn check_goes_on_past_a_bad_level() {
    let workshop = folder_of(&["level2.xml"]);
    workshop.write("level1.xml", "");
    workshop.write("level3.xml", edited(&[(">140<", ">0<")]));
    let outcome = workshop.level(&["check", "."]);
    outcome.assert_refused("level1.xml: the file is empty");
    outcome.assert_refused("level3.xml:22:");
    assert!(outcome.stdout.contains("level2.xml: ok"));
}

#[test]
fn a_picture_is_stored_once_and_the_last_level_repeats() {
    let workshop = folder_of(&["level1.xml"]);
    let pack = |storage| gx_levels::read(workshop.path("")).unwrap().pack(storage);
    let one_level = pack(Storage::Fast).len();
    workshop.copy("sky.bmp", "art/copy.bmp");
    workshop.write("level2.xml", edited(&[("sky.bmp", "art/copy.bmp"), (">140<", ">99.5<")]));
    let (fast, compact) = (pack(Storage::Fast), pack(Storage::Compact));
    assert!(fast.len() < one_level + 200 && compact.len() < fast.len() * 6 / 10);

    let (fast, compact) = (LevelSet::new(&fast), LevelSet::new(&compact));
    assert_eq!([0, 1, 2, usize::MAX].map(|index| fast.level(index).ball.velocity), [140.0, 99.5, 99.5, 99.5]);
    let paddle = compact.level(1).paddle;
    assert_eq!((paddle.move_rate, paddle.max_velocity_modifier, paddle.no_effect_width), (210.0, 45.0, 6));
    assert_eq!(fast.level(0).background.unwrap().id(), compact.level(1).background.unwrap().id());
}

#[test]
fn sources_include_a_level_at_fault() {
    let workshop = folder_of(&["level1.xml"]);
    workshop.write("level2.xml", "<");
    let (set, errors) = gx_levels::check(workshop.path(""));
    let expected = ["", "ball.bmp", "bat.bmp", "brick.bmp", "level1.xml", "level2.xml", "sky.bmp"];
    assert_eq!(errors.len(), 1);
    assert_eq!(set.sources(), expected.map(|name| workshop.path(name)));
}

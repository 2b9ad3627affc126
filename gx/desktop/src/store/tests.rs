use std::fs;
use std::path::Path;

use gx::SaveEntry;
use gx::SaveKind::{Record, Setting, Slot};

use super::*;

const GAMES: &[&str] = &["game", "other"];

fn loaded(path: &Path) -> Saves {
    let (mut folder, mut saves) = (Folder::new(path.to_owned(), |warning| panic!("{warning}")), Saves::new());
    GAMES.iter().for_each(|game| saves.load_game(folder.load(game)));
    saves
}

fn changes(entries: &[Option<SaveEntry<'_>>]) -> GameSaves {
    let mut changes = GameSaves::new(entries[0].unwrap().game()).unwrap();
    entries.iter().for_each(|entry| changes.note(entry.unwrap()));
    changes
}

fn best(score: i64) -> GameSaves {
    changes(&[SaveEntry::new("game", Record, Saves::BEST, score)])
}

/// Saves the score as a record and as a slot, on one tick.
fn save_best(path: &Path, score: u16) {
    let mut saves = Saves::new();
    let store = Store::open(path.to_owned(), GAMES, &mut saves);
    saves.put("game", Record, Saves::BEST, score.into());
    saves.put_slot("game", "score", &score.to_le_bytes()).unwrap();
    store.keep(&mut saves);
}

/// Loads, then saves three times.
fn warnings_of_a_run(path: &Path) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut folder = Folder::new(path.to_owned(), |warning| warnings.push(warning));
    folder.load("game");
    for score in 1..=3 {
        folder.add(&best(score));
        folder.add(&changes(&[SaveEntry::new("other", Record, Saves::BEST, score)]));
        folder.flush();
    }
    warnings
}

#[test]
fn copies_that_write_at_once_lose_nothing() {
    let dir = tempfile::tempdir().unwrap();
    thread::scope(|scope| {
        for copy in 0..4 {
            let mut folder = Folder::new(dir.path().to_owned(), |warning| panic!("{warning}"));
            scope.spawn(move || {
                for round in 0..10 {
                    folder.add(&changes(&[SaveEntry::new(
                        "game",
                        Setting,
                        &format!("{copy}-{round}"),
                        round,
                    )]));
                    folder.add(&best(100 - round * 4 - copy));
                    folder.flush();
                }
            });
        }
    });
    let saves = loaded(dir.path());
    assert_eq!((saves.entries().count(), saves.best("game")), (41, 100));
}

#[test]
fn the_later_of_two_copies_wins_with_all_of_its_tick_and_leaves_the_rest() {
    let dir = tempfile::tempdir().unwrap();
    let mut copies = [(); 2].map(|()| {
        save_best(dir.path(), 7);
        let mut saves = Saves::new();
        (Store::open(dir.path().to_owned(), GAMES, &mut saves), saves)
    });
    copies[0].1.put_slot("game", "only-first", b"1").unwrap();
    // The second saves the score that it loaded, which is no change to it.
    for ((store, mut saves), score) in copies.into_iter().zip([[9, 0], [7, 0]]) {
        saves.put_slot("game", "score", &score).unwrap();
        saves.put_slot("game", "twice", &score).unwrap();
        assert!(store.keep(&mut saves));
    }
    let saves = loaded(dir.path());
    let slots = ["score", "twice", "only-first"].map(|name| saves.slot("game", name).unwrap());
    assert_eq!(slots, [&[7, 0][..], &[7, 0], b"1"]);
}

#[test]
fn a_copy_hears_of_anothers_record_and_not_of_its_own() {
    let dir = tempfile::tempdir().unwrap();
    let mut saves = Saves::new();
    let store = Store::open(dir.path().to_owned(), GAMES, &mut saves);
    saves.put("other", Record, Saves::BEST, 5);
    store.keep(&mut saves);
    save_best(dir.path(), 120);
    let mut polls = (0..6000).inspect(|_| thread::sleep(Duration::from_millis(10)));
    let news = polls.find_map(|_| Some(store.news(&saves)).filter(|news| !news.is_empty())).unwrap();
    assert!(matches!(news[..], [Event::Record { score: 120, .. }]), "{news:?}");
}

#[test]
fn a_file_whose_last_slot_is_removed_is_version_1_again() {
    let dir = tempfile::tempdir().unwrap();
    let text = || fs::read_to_string(dir.path().join("game.save")).unwrap();
    save_best(dir.path(), 258);
    assert!(text().starts_with("pocket-save 2\nrecord best 258\nslot score 0201\ncrc32 "));
    let mut folder = Folder::new(dir.path().to_owned(), drop);
    folder.add(&changes(&[SaveEntry::removal("game", Slot, "score")]));
    folder.flush();
    assert!(text().starts_with("pocket-save 1\nrecord best 258\ncrc32 "));
}

#[test]
fn a_held_lock_does_not_hold_the_game_and_the_end_waits_for_the_write() {
    let dir = tempfile::tempdir().unwrap();
    let other_copy = fs::File::create(dir.path().join("saves.lock")).unwrap();
    other_copy.lock().unwrap();
    let mut saves = Saves::new();
    let store = Store::open(dir.path().to_owned(), GAMES, &mut saves);
    for score in 1..=1000 {
        saves.put("game", Record, Saves::BEST, score);
        store.keep(&mut saves);
    }
    assert!(!store.is_saving(), "a record alone has no sign");
    saves.put_slot("game", "slot", b"x").unwrap();
    assert!(store.keep(&mut saves) && store.is_saving());
    assert_eq!(loaded(dir.path()).best("game"), 0);
    drop((other_copy, store));
    assert_eq!(loaded(dir.path()).best("game"), 1000);
}

#[test]
fn a_damaged_or_newer_file_gets_one_warning_and_is_kept() {
    for (content, cause) in [
        (&b"pocket-save 1\nrecord best 9\ncrc32 00000000\n"[..], "damaged"),
        (b"", "damaged"),
        (b"\xFF\0\xFE", "damaged"),
        (b"pocket-save 3\nanything\n", "newer"),
    ] {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().join("game.save");
        fs::write(&file, content).unwrap();
        let warnings = warnings_of_a_run(dir.path());
        assert!(matches!(&warnings[..], [only] if only.contains(cause) && only.contains("game.save")));
        assert_eq!(fs::read(&file).unwrap(), content);
        fs::remove_file(file).unwrap();
        assert_eq!(loaded(dir.path()).best("other"), 3);
    }
}

#[test]
fn a_file_in_the_way_is_set_aside_only_when_asked_and_nothing_is_lost() {
    let sound = "pocket-save 1\nrecord best 4321\nsetting tilt -7\ncrc32 1ef707b8\n";
    for (content, flaw, record) in [
        ("", "damaged (empty)", 50),
        ("pocket-save 3\n", "from a newer Pocket GX", 50),
        (sound, "read-only", 4321),
    ] {
        let dir = tempfile::tempdir().unwrap();
        let file = dir.path().join("game.save");
        fs::write(&file, content).unwrap();
        let mut permissions = file.metadata().unwrap().permissions();
        permissions.set_readonly(content == sound);
        fs::set_permissions(&file, permissions).unwrap();
        fs::write(dir.path().join("game-1.old"), "older").unwrap();

        let mut folder = Folder::new(dir.path().to_owned(), drop);
        folder.load("game");
        folder.add(&best(50));
        folder.add(&changes(&[SaveEntry::new("game", Setting, "new", 1)]));
        folder.flush();
        assert_eq!((&*folder.troubles.files["game"], &*fs::read_to_string(&file).unwrap()), (flaw, content));

        for _ in 0..2 {
            folder.set_aside("game".into());
            folder.flush();
        }
        assert!(!folder.has_work() && !dir.path().join("game-3.old").exists());
        let kept =
            ["game-1.old", "game-2.old"].map(|name| fs::read_to_string(dir.path().join(name)).unwrap());
        assert_eq!(kept, ["older", content]);
        let saves = loaded(dir.path());
        assert_eq!((saves.best("game"), saves.get("game", Setting, "new")), (record, Some(1)));
    }
}

#[test]
fn what_was_earned_is_stored_once_the_file_is_moved_away() {
    let dir = tempfile::tempdir().unwrap();
    fs::write(dir.path().join("game.save"), "").unwrap();
    let mut folder = Folder::new(dir.path().to_owned(), drop);
    folder.add(&best(7));
    folder.flush();
    fs::remove_file(dir.path().join("game.save")).unwrap();
    folder.flush();
    assert_eq!((folder.has_work(), loaded(dir.path()).best("game")), (false, 7));
}

#[test]
fn a_record_that_never_stops_rising_is_stored_as_it_goes_in_few_writes() {
    let dir = tempfile::tempdir().unwrap();
    let mut saves = Saves::new();
    let store = Store::open(dir.path().to_owned(), GAMES, &mut saves);
    let (started, mut stored) = (Instant::now(), vec![0]);
    for score in 1.. {
        saves.put("game", Record, Saves::BEST, score);
        store.keep(&mut saves);
        thread::sleep(Duration::from_millis(20));
        stored.push(loaded(dir.path()).best("game"));
        stored.dedup();
        assert!(score < 3000, "only {stored:?} were stored");
        if stored.len() > 3 {
            break;
        }
    }
    assert!(started.elapsed() >= 2 * REST, "three writes have two rests between them");
}

/// Permissions would not stop root, so a file stands where the folder should be.
#[test]
fn an_unwritable_folder_gets_one_warning_and_is_tried_again() {
    let dir = tempfile::tempdir().unwrap();
    let (obstacle, path) = (dir.path().join("file"), dir.path().join("file/data"));
    fs::write(&obstacle, "").unwrap();
    assert!(matches!(&warnings_of_a_run(&path)[..], [only] if only.contains("cannot save")));

    let mut folder = Folder::new(path.clone(), drop);
    folder.add(&best(7));
    folder.flush();
    fs::remove_file(obstacle).unwrap();
    folder.flush();
    assert_eq!(loaded(&path).best("game"), 7);
}

/// The test runs itself with a limit on file size, and the kernel kills it in the write that passes the limit.
#[test]
#[cfg(target_os = "linux")]
fn a_kill_at_any_byte_of_a_write_leaves_the_old_or_the_new_value() {
    use std::process::Command;

    const FOLDER: &str = "POCKET_TEST_CUT_FOLDER";
    if let Some(path) = std::env::var_os(FOLDER) {
        return save_best(Path::new(&path), 2000);
    }
    let dir = tempfile::tempdir().unwrap();
    save_best(dir.path(), 1000);
    let length = fs::metadata(dir.path().join("game.save")).unwrap().len();
    for cut in 0..=length {
        let mut child = Command::new("prlimit");
        child.args([&format!("--fsize={cut}"), "--core=0"]).arg(std::env::current_exe().unwrap());
        child.args(["--exact", thread::current().name().unwrap()]).env(FOLDER, dir.path());
        let has_finished = child.output().expect("prlimit comes with util-linux").status.success();
        let draft_length = fs::metadata(dir.path().join("game.save.new")).map(|draft| draft.len()).ok();
        let expected = if cut < length { (false, Some(cut), 1000) } else { (true, None, 2000) };
        let saves = loaded(dir.path());
        assert_eq!((has_finished, draft_length, saves.best("game")), expected);
        assert_eq!(saves.slot("game", "score"), Some(&expected.2.to_le_bytes()[..2]));
    }
}

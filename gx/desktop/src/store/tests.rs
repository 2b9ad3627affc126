use std::fs;
use std::path::Path;

use gx::SaveKind::{Record, Setting};

use super::*;

fn loaded(path: &Path) -> Saves {
    let mut saves = Saves::new();
    Folder::new(path.to_owned(), |warning| panic!("{warning}")).load(&mut saves);
    saves
}

fn best(score: i64) -> SaveEntry {
    SaveEntry::new("game", Record, Saves::BEST, score).unwrap()
}

fn save_best(path: &Path, score: i64) {
    let mut saves = Saves::new();
    let store = Store::open(path.to_owned(), &mut saves);
    saves.put("game", Record, Saves::BEST, score);
    store.keep(&mut saves);
}

/// Loads, then saves three times.
fn warnings_of_a_run(path: &Path) -> Vec<String> {
    let mut warnings = Vec::new();
    let mut folder = Folder::new(path.to_owned(), |warning| warnings.push(warning));
    folder.load(&mut Saves::new());
    for score in 1..=3 {
        folder.add(best(score));
        folder.add(SaveEntry::new("other", Record, Saves::BEST, score).unwrap());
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
                    folder.add(SaveEntry::new("game", Setting, &format!("{copy}-{round}"), round).unwrap());
                    folder.add(best(100 - round * 4 - copy));
                    folder.flush();
                }
            });
        }
    });
    let saves = loaded(dir.path());
    assert_eq!((saves.entries().count(), saves.best("game")), (41, 100));
}

#[test]
fn a_held_lock_does_not_hold_the_game_and_the_end_waits_for_the_write() {
    let dir = tempfile::tempdir().unwrap();
    let other_copy = fs::File::create(dir.path().join("saves.lock")).unwrap();
    other_copy.lock().unwrap();
    let mut saves = Saves::new();
    let store = Store::open(dir.path().to_owned(), &mut saves);
    for score in 1..=1000 {
        saves.put("game", Record, Saves::BEST, score);
        store.keep(&mut saves);
    }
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
        (b"pocket-save 2\nanything\n", "newer"),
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
        ("pocket-save 2\n", "from a newer Pocket GX", 50),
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
        folder.load(&mut Saves::new());
        folder.add(best(50));
        folder.add(SaveEntry::new("game", Setting, "new", 1).unwrap());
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
    folder.add(best(7));
    folder.flush();
    fs::remove_file(dir.path().join("game.save")).unwrap();
    folder.flush();
    assert_eq!((folder.has_work(), loaded(dir.path()).best("game")), (false, 7));
}

#[test]
fn a_record_that_never_stops_rising_is_stored_as_it_goes_in_few_writes() {
    let dir = tempfile::tempdir().unwrap();
    let mut saves = Saves::new();
    let store = Store::open(dir.path().to_owned(), &mut saves);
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
    folder.add(best(7));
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
        assert_eq!((has_finished, draft_length, loaded(dir.path()).best("game")), expected);
    }
}

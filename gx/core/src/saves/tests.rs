use alloc::collections::BTreeMap;
use alloc::string::{String, ToString};
use alloc::{format, vec};

use super::SaveKind::{Record, Setting, Slot};
use super::*;
use crate::{Context, GXGraphics, Game, Random, Running, Session, Setup};

fn context() -> Context {
    Context::new(Setup::new(0))
}

/// The names that the host is given, and those of them that differ.
fn taken(saves: &mut Saves) -> (String, String) {
    let name =
        |entry: SaveEntry<'_>| format!("{}{} ", if entry.is_removal() { "-" } else { "" }, entry.name());
    let mut names = (String::new(), String::new());
    saves.take_changes(|game| {
        names = (game.changes().map(name).collect(), game.differences().map(name).collect())
    });
    names
}

#[test]
fn the_host_hears_once_of_what_was_saved_and_of_what_differs() {
    let mut cx = context();
    for (kind, name) in [(Record, "best"), (Setting, "same"), (Setting, "gone")] {
        cx.saves_mut().load(SaveEntry::new("game", kind, name, 10).unwrap());
    }
    cx.submit_record(9);
    cx.set_setting("same", 10);
    cx.save("brief", b"x").unwrap();
    cx.save("kept", b"y").unwrap();
    assert!(cx.remove_slot("brief") && cx.remove_setting("gone") && !cx.remove_slot("Never"));
    assert!(cx.slots().eq(["kept"]) && cx.settings().eq(["same"]));
    assert_eq!(taken(cx.saves_mut()), ("-gone same kept ".into(), "-gone kept ".into()));
    assert_eq!(taken(cx.saves_mut()), Default::default());
}

#[test]
fn a_name_cannot_be_a_path_or_two_words() {
    for name in ["", "../x", "two words", "Upper", "é", &"x".repeat(33)] {
        assert_eq!(SaveEntry::new(name, Record, "best", 1), None);
        assert_eq!(context().save(name, b""), Err(SaveError::BadName));
    }
}

#[test]
fn slots_hold_16_kb_and_a_refused_call_changes_nothing() {
    let mut cx = context();
    assert_eq!(cx.save("one", &[1; 16385]), Err(SaveError::Full));
    ["a", "b", "c", "d"].iter().for_each(|name| cx.save(name, &[7; 4096]).unwrap());
    assert_eq!((cx.save("a", &[1; 4097]), cx.save("e", &[1])), (Err(SaveError::Full), Err(SaveError::Full)));
    assert_eq!((cx.load("a"), cx.load("e"), cx.room_for("a")), (Some(&[7; 4096][..]), None, Some(4096)));

    // The free kilobyte has 4 slots' names in it, and each of these takes 14 bytes.
    let settings = (100..).take_while(|number| cx.try_set_setting(&format!("k{number}"), 1).is_ok()).count();
    assert_eq!(settings, (1024 - 4 * 5) / 14);
    cx.set_setting("k999", 1);
    assert_eq!((cx.setting("k999"), cx.messages.len()), (None, 1));
    assert!(cx.submit_record(5) && cx.try_set_setting("k100", 2).is_ok() && cx.save("a", &[2; 4096]).is_ok());
    assert!(cx.remove_slot("b") && cx.save("e", &[1; 4096]).is_ok());
}

#[test]
fn more_than_the_limit_from_an_earlier_release_loads_and_can_be_changed() {
    let mut cx = context();
    (0..2000)
        .for_each(|n| cx.saves_mut().load(SaveEntry::new("game", Setting, &format!("k{n}"), n).unwrap()));
    assert_eq!((cx.try_set_setting("k5", -1), cx.try_set_setting("new", 1)), (Ok(()), Err(SaveError::Full)));
    assert_eq!((cx.settings().count(), cx.setting("k5"), cx.setting("k1999")), (2000, Some(-1), Some(1999)));
}

/// Hosts differ in whether and when they take the changes, which no game may be able to tell.
#[test]
fn any_calls_match_a_map_whether_or_not_a_host_takes_the_changes() {
    for seed in 0..20 {
        let (mut random, mut model) = (Random::new(seed), BTreeMap::new());
        let (mut watched, mut unwatched, mut log) = (context(), context(), Vec::new());
        for step in 0..300 {
            let name = "n".repeat(random.range(1..12) as usize);
            let bytes = vec![step as u8; [0, 6, 900, 5000][random.range(0..4) as usize]];
            if random.range(0..4) == 0 {
                let was_there = model.remove(&name).is_some();
                assert_eq!([watched.remove_slot(&name), unwatched.remove_slot(&name)], [was_there; 2]);
            } else {
                let others: usize =
                    model.iter().filter(|(key, _)| **key != name).map(|(_, v)| Vec::len(v)).sum();
                let fits = others + bytes.len() <= Saves::MAX_BYTES;
                assert_eq!(unwatched.room_for(&name), Some(Saves::MAX_BYTES - others));
                assert_eq!(
                    [watched.save(&name, &bytes).is_ok(), unwatched.save(&name, &bytes).is_ok()],
                    [fits; 2]
                );
                fits.then(|| model.insert(name, bytes));
            }
            if random.range(0..3) == 0 || step == 299 {
                watched.saves_mut().take_changes(|game| {
                    let mut changes = GameSaves::new("game").unwrap();
                    game.differences().for_each(|entry| changes.note(entry));
                    log.extend(changes.packed());
                });
            }
        }
        let stored = GameSaves::from_packed("game", log).unwrap();
        let expected = || model.iter().map(|(name, bytes)| (name.as_str(), &bytes[..]));
        assert!(stored.entries().map(|slot| (slot.name(), slot.bytes())).eq(expected()), "seed {seed}");
        assert!(unwatched.slots().map(|name| (name, unwatched.load(name).unwrap())).eq(expected()));
    }
}

#[test]
fn bytes_that_were_never_packed_are_refused() {
    for packed in [&b"\x03\x01a"[..], b"\x02\x01a\x05\0abc", b"\x01\x01a1234567", b"\x06\x01/", b"\x06"] {
        assert_eq!(GameSaves::from_packed("game", packed.to_vec()), None);
    }
}

/// Logs what it can see, and tries to change it all.
struct Nosy(Option<Running>);

impl Game for Nosy {
    fn new(cx: &mut Context) -> Self {
        Self((cx.game_id() == "outer").then(|| INNER.start(cx)))
    }
    fn update(&mut self, cx: &mut Context) {
        let numbers = String::from_iter(cx.saves().entries().map(|entry| format!("{} ", entry.game())));
        let slots = String::from_iter(GAMES.into_iter().filter(|game| cx.saves().slot(game, "s").is_some()));
        cx.log(format!("{numbers}/ {slots}"));
        let name = cx.game_id();
        GAMES.iter().for_each(|game| _ = cx.saves_mut().put(game, Record, name, 1));
        self.0.iter_mut().for_each(|inner| inner.update(cx));
    }
    fn draw(&self, _: &mut dyn GXGraphics) {}
}

const GAMES: [&str; 3] = ["inner", "other", "outer"];
static INNER: Cartridge = Cartridge::new::<Nosy>("inner", "");
static OUTER: Cartridge = Cartridge::new::<Nosy>("outer", "").with_games(&[&INNER]);

fn of_every_game() -> Saves {
    let mut saves = Saves::new();
    saves.set_volume(3);
    for game in GAMES {
        saves.put(game, Setting, "x", 1);
        saves.put_slot(game, "s", game.as_bytes()).unwrap();
    }
    saves.take_changes(|_| ());
    saves
}

fn seen(session: &mut Session) -> Vec<String> {
    session.tick();
    session.take_messages().map(|message| message.text().to_string()).collect()
}

#[test]
fn a_game_has_only_its_own_saves_and_a_launcher_its_games_numbers_too() {
    let mut alone = Session::new(&INNER, Setup::new(0).with_saves(of_every_game()));
    assert_eq!(seen(&mut alone), ["inner system / inner"]);
    assert!(alone.saves().games().iter().map(GameSaves::id).eq(["inner", "system"]));

    let mut launcher = Session::new(&OUTER, Setup::new(0).with_saves(of_every_game()));
    assert_eq!(seen(&mut launcher), ["inner outer system / outer", "inner inner system / inner"]);
    let records = launcher.saves().entries().filter(|entry| entry.kind() == Record);
    assert!(records.map(|it| (it.game(), it.name())).eq([
        ("inner", "inner"),
        ("inner", "outer"),
        ("outer", "outer")
    ]));
}

#[test]
#[should_panic = "outer starts inner, so list that in its cartridge's `with_games`"]
fn a_launcher_that_does_not_list_its_game_is_told_so() {
    Session::new(&Cartridge::new::<Nosy>("outer", ""), Setup::new(0));
}

#[test]
fn slots_that_were_put_away_are_back_when_their_game_runs() {
    let mut saves = of_every_game();
    saves.put_away(|game| of_every_game().game(game).unwrap().clone(), |game| game != "outer");
    assert_eq!(GAMES.map(|game| saves.game(game).unwrap().has_slots()), [false, false, true]);
    assert_eq!(saves.get("inner", Setting, "x"), Some(1));
    assert_eq!(saves.get("outer", Slot, "s"), None);
    let mut session = Session::new(&INNER, Setup::new(0).with_saves(saves.of(&INNER)));
    assert_eq!(seen(&mut session), ["inner system / inner"]);
}

#[test]
fn another_copys_record_comes_as_an_event_and_is_then_the_one_to_beat() {
    let mut session = Session::new(&INNER, Setup::new(0));
    let stored = |kind, value| SaveEntry::new("inner", kind, "best", value).unwrap();
    let event = session.saves().news(stored(Record, 120)).unwrap();
    // The 32-bit FNV-1a hash of "inner/best", which replays hold.
    assert_eq!(event.to_string(), "record:77b77496=120");
    session.send(event);
    let saves = session.saves_mut();
    assert_eq!((saves.news(stored(Record, 120)), saves.news(stored(Setting, 500))), (None, None));
    assert!(saves.best("inner") == 120 && !saves.put("inner", Record, "best", 100));
    assert!(saves.put("inner", Record, "best", 121) && saves.best("inner") == 121);
}

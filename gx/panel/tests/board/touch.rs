//! The pen's way from readings to a game, its keys, the menu and the calibration.

use gx::{Cartridge, Context, Event, GXGraphics, Game, Key, Point, SaveKind, Saves, Session, Setup, Size};
use gx_panel::touch::{Calibration, Edges, Saving, Stylus, Turn};
use gx_panel::{Controller, Program, Settings};

/// It reads the pen unless its level is 2 or A is down, and at level 3 it is paused.
struct Idle;

impl Game for Idle {
    fn new(_: &mut Context) -> Self {
        Self
    }
    fn update(&mut self, cx: &mut Context) {
        if cx.start_level() != 2 && !cx.input().is_down(Key::A) {
            cx.input().pen();
        }
        if cx.start_level() == 3 {
            cx.rest_in_pause();
        }
    }
    fn draw(&self, _: &mut dyn GXGraphics) {}
}

static IDLE: Cartridge =
    Cartridge::new::<Idle>("idle", "Idle").with_screen_range(gx::MIN_SCREEN, gx::MAX_SCREEN);

const GLASS: Settings = Settings::new(Controller::St7789);
const EDGES: Edges = Edges { x: [200, 3800], y: [400, 3600], swap: false };
const BAKED: Program = Program::new(&IDLE).seed(0);
const CORNER: [i32; 2] = [230, 10];

/// What a film reads at a pixel of the upright glass.
type Film = fn([i32; 2]) -> Point;

const AS_THE_BOARD_SAYS: Film = |[x, y]| Point::new(207 + 15 * x, 405 + 10 * y);
/// Swapped, mirrored, and two degrees askew.
const ODD: Film = |[x, y]| Point::new(3700 - 10 * y + x / 3, 300 + 14 * x + y / 2);

struct Rig {
    stylus: Stylus,
    session: Session,
    film: Film,
    saving: Saving,
    sent: Vec<Event>,
}

impl Rig {
    fn new(settings: Settings, program: Program, level: u32, saves: Saves) -> Self {
        let stylus = Stylus::new(settings, &program, Calibration::from_edges(EDGES).unwrap(), true, &saves);
        let setup = Setup::new(0).with_level(level).with_saves(saves).with_screen(settings.screen_size());
        let session = Session::new(&IDLE, setup);
        Self { stylus, session, film: AS_THE_BOARD_SAYS, saving: Saving::Works, sent: Vec::new() }
    }

    /// One tick after power-on.
    fn started(settings: Settings, program: Program, level: u32, saves: Saves) -> Self {
        let mut rig = Self::new(settings, program, level, saves);
        rig.tick(&[]);
        rig
    }

    fn tick(&mut self, pen: &[Option<[i32; 2]>]) -> Turn {
        let readings = pen.iter().map(|pen| pen.map(self.film));
        let turn =
            self.stylus.tick(readings, &mut self.session, self.saving, &mut |event| self.sent.push(event));
        if turn == Turn::Play {
            self.session.tick();
        }
        turn
    }

    fn tap(&mut self, at: [i32; 2]) -> Turn {
        self.tick(&[Some(at), None])
    }

    fn open_menu(&mut self) {
        (0..25).for_each(|_| assert_eq!(self.tick(&[Some(CORNER)]), Turn::Play));
        assert_eq!(self.tick(&[None]), Turn::Wait);
    }

    fn take(&mut self) -> Vec<Event> {
        std::mem::take(&mut self.sent)
    }

    #[track_caller]
    fn assert_lands(&mut self, glass: [i32; 2], [x, y]: [i32; 2], tolerance: i32) {
        self.tap(glass);
        let [Event::PenDown(at), Event::PenUp] = self.take()[..] else { panic!("no tap") };
        assert!((at.x - x).abs().max((at.y - y).abs()) <= tolerance, "{glass:?} gave {at:?}");
    }
}

const CROSSES: [[i32; 2]; 5] = [[120, 160], [30, 40], [30, 280], [210, 280], [210, 40]];

fn first_start(settings: Settings) -> Rig {
    Rig { film: ODD, ..Rig::started(settings, Program::new(&IDLE), 1, Saves::new()) }
}

#[test]
fn the_pen_turns_doubles_and_centres_with_the_screen() {
    let cases = [
        (0, (240, 320), [10, 300], [10, 300]),
        (180, (240, 320), [10, 300], [229, 19]),
        (90, (320, 240), [10, 300], [300, 229]),
        (270, (320, 240), [10, 300], [19, 10]),
        (0, (320, 240), [10, 300], [300, 229]),
        (90, (240, 320), [10, 300], [229, 19]),
        (0, (200, 200), [25, 70], [5, 10]),
        (0, (96, 64), [24 + 21, 96 + 11], [10, 5]),
        (0, (96, 64), [0, 319], [0, 63]),
    ];
    for (rotation, (width, height), glass, game) in cases {
        let settings = GLASS.rotation(rotation).screen(Size::new(width, height));
        Rig::started(settings, BAKED, 1, Saves::new()).assert_lands(glass, game, 0);
    }
}

#[test]
fn five_crosses_align_an_odd_film_for_good_and_for_every_screen() {
    let mut rig = first_start(GLASS);
    assert_eq!(CROSSES.map(|at| rig.tap(at)), [Turn::Wait, Turn::Wait, Turn::Wait, Turn::Wait, Turn::Save]);
    assert_eq!((rig.take(), rig.session.ticks()), (vec![], 0));
    let saves = rig.session.saves();
    let mut again = Rig { film: ODD, ..Rig::started(GLASS, Program::new(&IDLE), 1, saves.clone()) };
    let sideways = GLASS.rotation(270).screen(Size::new(320, 240));
    let mut turned = Rig { film: ODD, ..Rig::started(sideways, Program::new(&IDLE), 1, saves.clone()) };
    for [x, y] in [[0, 0], [239, 0], [0, 319], [239, 319], [77, 191]] {
        again.assert_lands([x, y], [x, y], 1);
        turned.assert_lands([x, y], [319 - y, x], 1);
    }
    // A recording's saves are not this board's.
    Rig::started(GLASS, BAKED, 1, saves.clone()).assert_lands([5, 6], [5, 6], 0);
}

#[test]
fn crosses_on_a_small_doubled_screen_align_the_whole_glass() {
    let mut rig = first_start(GLASS.screen(Size::new(96, 64)));
    let turns =
        [[48, 32], [12, 8], [12, 56], [84, 56], [84, 8]].map(|[x, y]| rig.tap([25 + 2 * x, 97 + 2 * y]));
    assert_eq!(turns[4], Turn::Save);
    let mut large =
        Rig { film: ODD, ..Rig::started(GLASS, Program::new(&IDLE), 1, rig.session.saves().clone()) };
    large.assert_lands([239, 319], [239, 319], 2);
}

#[test]
fn the_first_saved_calibration_still_opens_and_nonsense_asks_again() {
    let saved = |value| {
        let mut saves = Saves::new();
        saves.put(Saves::SYSTEM, SaveKind::Setting, "touch", value);
        Rig { film: ODD, ..Rig::new(GLASS, Program::new(&IDLE), 1, saves) }
    };
    let mut rig = saved([827, 183, 842, 813, 227, 213].into_iter().fold(0, |all, part| all << 10 | part));
    assert_eq!(rig.tick(&[]), Turn::Play);
    rig.assert_lands([200, 100], [200, 100], 1);
    assert_eq!([0, -1, 12345, i64::MAX].map(|value| saved(value).tick(&[])), [Turn::Wait; 4]);
}

#[test]
fn a_slide_repeats_its_cross_and_a_miss_repeats_them_all() {
    for (wrong, offset) in (0..5).flat_map(|wrong| [(wrong, [12, 0]), (wrong, [0, -12])]) {
        let mut rig = first_start(GLASS);
        for (index, [x, y]) in CROSSES.into_iter().enumerate() {
            let at = if index == wrong { [x + offset[0], y + offset[1]] } else { [x, y] };
            assert_eq!(rig.tap(at), Turn::Wait);
        }
        for (index, [x, y]) in CROSSES.into_iter().enumerate() {
            assert_eq!(rig.tick(&[Some([x, y]), Some([x + 20, y]), None]), Turn::Wait);
            let shake = [1, -1, 2, 0, -1][index];
            assert_eq!(rig.tap([x + shake, y - shake]) == Turn::Save, index == 4, "{wrong} {index}");
        }
    }
}

#[test]
fn taps_in_a_line_or_a_huddle_are_no_calibration() {
    for taps in
        [[[120, 160], [30, 40], [90, 120], [210, 280], [150, 200]], CROSSES.map(|[x, y]| [x / 8, y / 8])]
    {
        let mut rig = first_start(GLASS);
        assert_eq!(taps.map(|at| rig.tap(at)), [Turn::Wait; 5]);
    }
}

#[test]
fn a_button_or_half_a_minute_skips_the_offer_and_a_pen_at_power_on_brings_it() {
    let mut rig = first_start(GLASS);
    assert!(!rig.stylus.lets_through(Event::Press(Key::A)) && rig.stylus.lets_through(Event::Press(Key::A)));
    assert_eq!(rig.tick(&[]), Turn::Play);
    let mut rig = first_start(GLASS);
    assert_eq!((0..2000).position(|_| rig.tick(&[]) == Turn::Play), Some(1500));
    assert_eq!(rig.session.saves().entries().count(), 0);

    for (program, turn) in [(Program::test_card(), Turn::Wait), (BAKED, Turn::Play)] {
        assert_eq!(Rig::new(GLASS, program, 1, Saves::new()).tick(&[]), Turn::Play);
        let mut rig = Rig::new(GLASS, program, 1, Saves::new());
        assert_eq!(rig.tap([9, 9]), turn);
        assert_eq!(CROSSES.map(|at| rig.tap(at))[4] == Turn::Save, turn == Turn::Wait);
    }
}

#[test]
fn a_game_that_ignores_the_pen_gets_keys_that_follow_it() {
    use Event::{Press, Release};
    let mut rig = Rig::started(GLASS, BAKED, 2, Saves::new());
    rig.tick(&[Some([200, 300]), Some([200, 150]), Some([200, 80]), Some([120, 160]), None]);
    assert_eq!(rig.take(), [Press(Key::Right), Press(Key::A), Release(Key::Right), Release(Key::A)]);
}

#[test]
fn a_game_that_passes_over_the_pen_for_a_moment_keeps_it() {
    let mut rig = Rig::started(GLASS, BAKED, 1, Saves::new());
    rig.session.send(Event::Press(Key::A));
    for _ in 0..20 {
        rig.assert_lands([10, 300], [10, 300], 0);
    }
    rig.tick(&[Some([10, 300])]);
    rig.session.send(Event::Release(Key::A));
    (0..50).for_each(|_| assert_eq!(rig.tick(&[Some([10, 300])]), Turn::Play));
    assert_eq!(rig.take(), [Event::PenDown(Point::new(10, 300))]);
}

#[test]
fn a_stroke_that_begins_just_after_a_menu_for_the_pen_becomes_keys() {
    let mut rig = Rig::started(GLASS, BAKED, 1, Saves::new());
    rig.session.send(Event::Press(Key::A));
    rig.tick(&[]);
    (0..25).for_each(|_| assert_eq!(rig.tick(&[Some([10, 300])]), Turn::Play));
    rig.tick(&[None]);
    let pen = Event::PenDown(Point::new(10, 300));
    assert_eq!(rig.take(), [pen, Event::PenUp, Event::Press(Key::Left), Event::Release(Key::Left)]);
}

#[test]
fn the_corner_stops_any_game_and_leaves_nothing_held() {
    for (level, last) in [(1, Event::PenUp), (2, Event::Release(Key::C))] {
        let mut rig = Rig::started(GLASS, BAKED, level, Saves::new());
        rig.open_menu();
        assert_eq!(rig.take()[1..], [last, Event::FocusLost]);
        assert_eq!(rig.tick(&[Some([170, 90]), Some([70, 90]), None]), Turn::Wait, "it slid off its button");
        assert_eq!((rig.tap([70, 90]), rig.take()), (Turn::Play, vec![]));
        rig.open_menu();
        assert_eq!(rig.tap([170, 90]), Turn::Play);
        assert!(rig.take().ends_with(&[Event::Press(Key::Home), Event::Release(Key::Home)]));

        rig.tick(&[Some([120, 160])]);
        assert!((0..200).all(|_| rig.tick(&[Some(CORNER)]) == Turn::Play), "a drag into the corner is play");
    }
}

#[test]
fn the_menu_ends_a_pause_to_resume_or_to_give_a_key() {
    let mut rig = Rig::started(GLASS, BAKED, 3, Saves::new());
    for (button, keys) in
        [([70, 90], &[Key::C][..]), ([40, 180], &[Key::C, Key::A]), ([170, 90], &[Key::Home])]
    {
        rig.open_menu();
        rig.take();
        rig.tap(button);
        assert!(
            rig.take().into_iter().eq(keys.iter().flat_map(|&key| [Event::Press(key), Event::Release(key)]))
        );
    }
}

#[test]
fn the_menu_aligns_the_screen_and_asks_twice_before_erasing() {
    let mut rig = Rig::started(GLASS, Program::test_card(), 1, Saves::new());
    rig.open_menu();
    assert_eq!([[120, 225], [70, 135]].map(|at| rig.tap(at)), [Turn::Wait; 2]);
    assert_eq!(CROSSES.map(|at| rig.tap(at))[4], Turn::Save);

    rig.saving = Saving::Fails;
    rig.open_menu();
    assert_eq!(rig.tap([120, 225]), Turn::AskAboutSaves);
    // The question gets the pen itself, though the game never reads it.
    (rig.saving, rig.sent) = (Saving::Asking, Vec::new());
    rig.tap([40, 300]);
    assert!(matches!(rig.sent[..], [Event::PenDown(_), Event::PenUp]), "{:?}", rig.sent);
}

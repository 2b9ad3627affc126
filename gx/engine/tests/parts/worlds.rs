use gx::sound::{Command, Group, Target};
use gx::{Cartridge, Color, Context, Event, GXGraphics, Key, Rect, Session, Setup, Surface, Value};
use gx_engine::{Engine, Next, Stage, World};

/// What the worlds have been asked to do.
struct Calls(Vec<String>);

impl Stage for Calls {
    fn new(_: &mut Context) -> Self {
        Self(Vec::new())
    }

    fn first_world(&self) -> Box<dyn World<Self>> {
        Box::new(Named("title"))
    }

    fn state(&self) -> Value {
        gx::state! { calls: self.0.join(", ") }
    }

    fn leave(&mut self, _: &mut Context) {
        self.0.push("leave".into());
    }
}

struct Named(&'static str);

impl World<Calls> for Named {
    fn name(&self) -> &'static str {
        self.0
    }

    fn begin(&mut self, calls: &mut Calls, _: &mut Context) {
        calls.0.push(format!("begin {}", self.0));
    }

    fn update(&mut self, calls: &mut Calls, cx: &mut Context) -> Next<Calls> {
        calls.0.push(format!("update {}", self.0));
        if cx.input().just_pressed(Key::B) {
            return Next::to(Named("play")).fade(Color::BLACK, 2);
        }
        if cx.input().just_pressed(Key::A) { Next::to(Named("play")) } else { Next::stay() }
    }

    fn draw(&self, _: &Calls, g: &mut dyn GXGraphics) {
        g.clear(Color::GREEN);
        g.set_clip(Rect::EMPTY);
    }

    fn end(&mut self, calls: &mut Calls, _: &mut Context) {
        calls.0.push(format!("end {}", self.0));
    }

    fn can_pause(&self, _: &Calls) -> bool {
        self.0 == "play"
    }
}

const TAP_A: &[Event] = &[Event::Press(Key::A), Event::Release(Key::A)];
const TAP_C: &[Event] = &[Event::Press(Key::C), Event::Release(Key::C)];
const LOSE_FOCUS: &[Event] = &[Event::FocusLost];

/// Plays a tick for each list of events.
fn play(ticks: &[&[Event]]) -> Session {
    let mut session = Session::new(&Cartridge::new::<Engine<Calls>>("test", "Test"), Setup::new(0));
    for events in ticks {
        events.iter().for_each(|&event| session.send(event));
        session.tick();
    }
    session
}

fn is_paused(ticks: &[&[Event]]) -> bool {
    play(ticks).game().state().get("paused") == Some(&true.into())
}

#[test]
fn worlds_switch_at_the_end_of_a_tick() {
    let calls = "begin title, update title, end title, begin play";
    assert_eq!(play(&[TAP_A]).game().state(), gx::state! { mode: "play", calls: calls, paused: false });
}

#[test]
fn a_fade_holds_the_old_world_and_switches_when_the_screen_is_covered() {
    let ticks: [&[Event]; 5] = [&[Event::Press(Key::B)], TAP_A, &[], &[], &[]];
    let seen = [1, 2, 3, 4, 5].map(|count| {
        let (session, mut screen) = (play(&ticks[..count]), Surface::new(1, 1));
        session.draw(&mut screen.graphics());
        (session.game().state().get("mode") == Some(&"play".into()), screen.pixel(0, 0).unwrap())
    });
    let (full, half) = (Color::GREEN, Color::GREEN.blend(Color::BLACK, 127));
    assert_eq!(seen, [(false, full), (false, half), (true, Color::BLACK), (true, half), (true, full)]);
    let calls = "begin title, update title, end title, begin play, update play, update play";
    assert_eq!(play(&ticks).game().state().get("calls"), Some(&calls.into()));
}

#[test]
fn a_pause_stops_the_world_but_home_still_reaches_the_stage() {
    let session = play(&[TAP_A, TAP_C, &[], TAP_A, &[Event::Press(Key::Home)]]);
    let calls = "begin title, update title, end title, begin play, leave";
    assert_eq!(session.game().state().get("calls"), Some(&calls.into()));
}

#[test]
fn c_toggles_the_pause_where_the_world_allows() {
    assert!(is_paused(&[TAP_A, TAP_C]));
    assert!(!is_paused(&[TAP_A, TAP_C, TAP_C]) && !is_paused(&[TAP_A, &TAP_C.repeat(2)]));
    assert!(!is_paused(&[TAP_C]) && !is_paused(&[LOSE_FOCUS]));
}

#[test]
fn losing_focus_pauses_and_never_resumes() {
    assert!(is_paused(&[TAP_A, LOSE_FOCUS]) && is_paused(&[TAP_A, LOSE_FOCUS, LOSE_FOCUS]));
    assert!(is_paused(&[TAP_A, TAP_C, &[TAP_C, LOSE_FOCUS].concat()]));
    assert!(!is_paused(&[TAP_A, LOSE_FOCUS, TAP_C]));
}

#[test]
fn a_pause_holds_music_and_effects_until_it_ends() {
    const MUSIC: Target = Target::Group(Group::Music);
    const EFFECTS: Target = Target::Group(Group::Effects);
    let commands: Vec<Command> = play(&[TAP_A, TAP_C, LOSE_FOCUS, TAP_C]).audio().take_commands().collect();
    assert!(matches!(
        commands[..],
        [Command::Pause(MUSIC), Command::Pause(EFFECTS), Command::Resume(MUSIC), Command::Resume(EFFECTS)]
    ));
}

#[test]
fn the_overlay_is_drawn_over_the_world_whatever_clip_that_left() {
    let mut screen = Surface::new(gx::WIDTH, gx::HEIGHT);
    play(&[TAP_A, TAP_C]).draw(&mut screen.graphics());
    assert!(screen.pixel(0, 0) == Some(Color::GREEN) && screen.pixel(120, 160) != Some(Color::GREEN));
}

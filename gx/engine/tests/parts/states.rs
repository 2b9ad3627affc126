use gx_engine::{State, StateMachine};

type Log = Vec<&'static str>;
type Logging = State<&'static str, Log, ()>;

static COMMON: [Logging; 2] = [
    Logging::new("walk")
        .on_enter(|log, _| log.push("enter walk"))
        .on_update(|_, _, ticks| (ticks == 2).then_some("rest"))
        .on_exit(|log, _| log.push("exit walk")),
    Logging::new("rest").on_enter(|log, _| log.push("enter rest")),
];

fn walk(states: &mut StateMachine<&'static str, Log, ()>, ticks: u32) -> Log {
    let mut log = Log::new();
    states.go("walk", &mut log, &mut ());
    (0..ticks).for_each(|_| states.update(&mut log, &mut ()));
    log
}

#[test]
fn a_change_exits_and_then_enters() {
    let mut states = StateMachine::new(&COMMON);
    assert_eq!(walk(&mut states, 5), ["enter walk", "exit walk", "enter rest"]);
    assert!(states.is_in("rest") && states.ticks() == 3);
}

#[test]
fn an_added_state_overrides_a_common_one_for_that_object_alone() {
    let mut states = StateMachine::new(&COMMON);
    states.add(Logging::new("walk").on_enter(|log, _| log.push("limp")));
    assert_eq!(walk(&mut states, 5), ["limp"]);
    assert_eq!(walk(&mut StateMachine::new(&COMMON), 0), ["enter walk"]);
}

#[test]
fn an_extension_runs_after_the_common_state_and_has_the_last_word() {
    let mut states = StateMachine::new(&COMMON);
    states.add(Logging::new("fly"));
    let whistling = Logging::new("walk").on_enter(|log, _| log.push("whistle"));
    states.extend(whistling.on_update(|_, _, ticks| (ticks == 2).then_some("fly")));
    assert_eq!(walk(&mut states, 2), ["enter walk", "whistle", "exit walk"]);
    assert_eq!(states.current(), Some("fly"));
    assert!(states.names().eq(["walk", "rest", "fly"]));
}

#[test]
fn removing_the_current_state_exits_it() {
    let mut states = StateMachine::new(&COMMON);
    let mut log = walk(&mut states, 0);
    assert!(states.remove("walk", &mut log, &mut ()) && !states.remove("walk", &mut log, &mut ()));
    states.update(&mut log, &mut ());
    assert_eq!((log, states.current()), (vec!["enter walk", "exit walk"], None));
    assert!(!states.has("walk") && states.names().eq(["rest"]));
}

#[test]
fn going_to_a_missing_state_changes_nothing() {
    let mut states = StateMachine::new(&COMMON);
    states.remove("rest", &mut Log::new(), &mut ());
    let mut log = walk(&mut states, 3);
    assert!(!states.go("swim", &mut log, &mut ()));
    assert_eq!((log, states.current()), (vec!["enter walk"], Some("walk")));
}

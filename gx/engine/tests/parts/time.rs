use gx::{Color, GXInput, Key, Keys, Point};
use gx_engine::Easing::{self, *};
use gx_engine::{GameOverGuard, KeyRepeat, Timer, Tween};

const FAMILIES: [[Easing; 3]; 6] = [
    [QuadIn, QuadOut, QuadInOut],
    [CubicIn, CubicOut, CubicInOut],
    [SineIn, SineOut, SineInOut],
    [BackIn, BackOut, BackInOut],
    [BounceIn, BounceOut, BounceInOut],
    [ElasticIn, ElasticOut, ElasticInOut],
];

fn firings(mut timer: Timer, mut on_firing: impl FnMut(&mut Timer)) -> Vec<u32> {
    (1..=10).filter(|_| timer.tick().then(|| on_firing(&mut timer)).is_some()).collect()
}

#[test]
fn timers_fire_once_or_over_and_over() {
    assert_eq!(firings(Timer::once(3), |_| {}), [3]);
    assert_eq!(firings(Timer::once(0), |_| {}), [1]);
    assert_eq!(firings(Timer::repeating(3), |_| {}), [3, 6, 9]);
    assert_eq!(firings(Timer::stopped(), |_| {}), []);
}

#[test]
fn a_timer_can_be_cancelled_or_restarted_as_it_fires() {
    assert_eq!(firings(Timer::repeating(3), Timer::cancel), [3]);
    assert_eq!(firings(Timer::once(4), Timer::restart), [4, 8]);
    assert_eq!(firings(Timer::repeating(4), Timer::restart), [4, 8]);
    assert_eq!(firings(Timer::repeating(5), |timer| timer.start(2)), [5, 7, 9]);
}

#[test]
fn every_easing_runs_from_0_to_1_without_a_jump() {
    for easing in FAMILIES.into_iter().flatten().chain([Linear]) {
        let curve: Vec<f32> = (0..=1000).map(|step| easing.apply(step as f32 / 1000.0)).collect();
        assert_eq!([curve[0], curve[1000], easing.apply(f32::NAN), easing.apply(2.0)], [0.0, 1.0, 0.0, 1.0]);
        assert!(curve.windows(2).all(|pair| (pair[1] - pair[0]).abs() < 0.02), "{easing:?}");
    }
}

#[test]
fn in_starts_slowly_out_mirrors_it_and_in_out_joins_them() {
    for [ease_in, ease_out, both] in FAMILIES {
        assert!(ease_in.apply(0.25) < 0.1, "{ease_in:?}");
        assert_eq!(ease_out.apply(0.75), 1.0 - ease_in.apply(0.25));
        assert_eq!([both.apply(0.125), both.apply(0.5)], [ease_in.apply(0.25) / 2.0, 0.5]);
    }
    assert!(BackOut.apply(0.6) > 1.09 && CubicIn.apply(0.5) == 0.125);
}

#[test]
fn a_tween_arrives_exactly_and_says_so_once() {
    let mut tween = Tween::new(0.1, 1e-7, 3, ElasticOut);
    assert_eq!([(); 4].map(|()| tween.tick()), [false, false, true, false]);
    assert_eq!(tween.value(), 1e-7);
    assert_eq!(Tween::new(Color::RED, Color::BLUE, 0, Linear).value(), Color::BLUE);
}

#[test]
fn a_tween_of_no_ticks_arrives_once_and_one_at_rest_never() {
    let mut tween = Tween::new(1, 2, 0, Linear);
    assert_eq!([(); 3].map(|()| tween.tick()), [true, false, false]);
    let mut tween = Tween::at(1);
    assert!(!tween.tick());
    tween.go_to(5, 0, Linear);
    assert_eq!([(); 2].map(|()| (tween.tick(), tween.value())), [(true, 5), (false, 5)]);
}

#[test]
fn a_redirected_tween_sets_off_from_where_it_is() {
    let mut tween = Tween::new(Point::new(0, 0), Point::new(40, -80), 4, Linear);
    tween.tick();
    tween.go_to(Point::new(0, 0), 2, Linear);
    tween.tick();
    assert_eq!(tween.value(), Point::new(5, -10));
}

#[test]
fn the_last_key_pressed_repeats_and_then_the_one_still_held() {
    let mut repeat = KeyRepeat::new(Keys::from(Key::Left).with(Key::Right), 4, 2);
    let mut input = GXInput::new();
    let mut seen = Vec::new();
    for tick in 0..15 {
        match tick {
            0 => [Key::Up, Key::Left].into_iter().for_each(|key| input.press(key)),
            2 => input.press(Key::Right),
            9 => input.release(Key::Right),
            _ => {}
        }
        seen.extend(repeat.update(&input).map(|key| format!("{tick} {key}")));
        input.end_tick();
    }
    assert_eq!(seen, ["0 up", "0 left", "2 right", "6 right", "8 right", "13 left"]);
}

#[test]
fn the_guard_never_counts_pause_or_home() {
    let (mut guard, mut input) = (GameOverGuard::new(), GXInput::new());
    input.press(Key::C);
    input.press(Key::Home);
    assert!((0..100).all(|_| !guard.update(&input)) && guard.is_open());
}

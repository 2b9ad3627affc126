//! The whole game with its built-in levels: keys, pause, record, drawing and the built-in player.

mod player;

use bust_this::level::LevelSet;
use gx::{Event, Key, Point, Rect, Setup, Surface, Value};
use player::Player;

fn built_in() -> LevelSet<'static> {
    LevelSet::new(bust_this::LEVELS.words())
}

#[test]
fn the_splash_ends_after_150_ticks_and_has_every_trace_field() {
    let mut player = Player::at_splash(Setup::new(1));
    assert_eq!(player.wait(149).mode(), "splash");
    let on_splash = player.state();
    assert_eq!(player.wait(1).state(), on_splash.with("mode", "ready"));
}

#[test]
fn any_key_ends_the_splash_and_does_nothing_else() {
    let untouched = Player::at_splash(Setup::new(1)).wait(150).state();
    for &key in Key::ALL.iter().filter(|&&key| key != Key::Home) {
        let mut player = Player::at_splash(Setup::new(1));
        player.0.send(Event::Press(key));
        assert_eq!(player.wait(1).state(), untouched, "{key}");
        assert_eq!(player.wait(5).state(), untouched, "{key} held");
    }
}

#[test]
fn only_left_or_right_serves_and_left_wins() {
    let mut player = Player::at_level(1, 1);
    assert_eq!(player.tap(&[Key::A, Key::B, Key::Up, Key::Down, Key::Start]).mode(), "ready");
    assert!(player.tap(&[Key::Right]).number("ball.vx") > 0.0);
    let start = player.number("paddle.x");
    assert!(player.tap(&[Key::Right, Key::Left]).number("paddle.x") < start);
}

#[test]
fn c_is_not_any_button() {
    let mut player = Player::at_level(1, 1);
    player.lose();
    assert_eq!(player.wait(30).tap(&[Key::C]).tap(&[Key::C]).mode(), "game-over");
    assert_eq!(player.tap(&[Key::B]).mode(), "ready");
}

#[test]
fn c_and_losing_focus_pause() {
    for event in [Event::Press(Key::C), Event::FocusLost] {
        let mut player = Player::at_level(1, 1);
        let before = player.tap(&[Key::Left]).wait(3).state();
        player.0.send(event);
        player.0.send(Event::Release(Key::C));
        assert_eq!(player.wait(9).tap(&[Key::Left]).state(), before.clone().with("paused", true));
        assert_ne!(player.tap(&[Key::C]).state().get("ball"), before.get("ball"));
        assert_eq!(player.state().get("paused"), Some(&Value::Bool(false)));
    }
}

#[test]
fn the_record_is_saved_on_losing_and_on_leaving_and_never_falls() {
    let mut player = Player::at_level(1, 1);
    player.demo_until(|player| player.number("score") >= 100.0);
    player.lose();
    let record = player.number("score") as u32;
    assert_eq!(player.0.saves().best("bust-this"), record);
    player.wait(30).tap(&[Key::A]).tap(&[Key::Home]);
    assert_eq!(player.0.saves().best("bust-this"), record);

    let mut player = Player::at_splash(Setup::new(2).with_saves(player.0.saves().clone()));
    player.demo_until(|player| player.number("score") > record.into());
    player.tap(&[Key::Home]);
    assert_eq!(player.0.saves().best("bust-this"), player.number("score") as u32);
}

#[test]
fn the_demo_player_finishes_every_level_without_a_miss() {
    assert_eq!(built_in().count(), 10);
    for seed in 0..4 {
        let mut player = Player::at_splash(Setup::new(seed));
        for next in 2..=12 {
            player.demo_until(|player| player.number("level") == f64::from(next));
        }
        assert_eq!(player.number("lives"), 3.0);
    }
}

#[test]
fn the_demo_player_starts_again_after_a_lost_game() {
    let mut player = Player::at_level(3, 1);
    player.lose();
    player.demo_until(|player| player.mode() == "playing");
    assert_eq!((player.number("level"), player.number("lives")), (1.0, 3.0));
}

#[test]
fn the_built_in_levels_give_no_warning_get_faster_and_fit_their_share_of_flash() {
    let set = gx_levels::read("../../levels").unwrap();
    assert_eq!(set.warnings().map(ToString::to_string).collect::<Vec<_>>(), [""; 0]);
    assert!((0..10).map(|index| built_in().level(index).ball.velocity).is_sorted_by(|a, b| a < b));
    assert!(2 * set.pack(gx_levels::Storage::Compact).len() < 300_000);
}

#[test]
fn a_level_about_to_start_is_its_preview_with_text() {
    let text_lines = [150, 170, 190, 302].map(|y| Rect::new(0, y, gx::WIDTH, 13));
    for number in 1..=10 {
        let level = built_in().level(number as usize - 1);
        let mut preview = Surface::new(gx::WIDTH, gx::HEIGHT);
        bust_this::draw_start(&mut preview.graphics(), &level);
        let screen = Player::at_level(number, 1).screen();
        let mut is_written = [false; 4];
        for (x, y) in (0..gx::HEIGHT).flat_map(|y| (0..gx::WIDTH).map(move |x| (x, y))) {
            if screen.pixel(x, y) != preview.pixel(x, y) {
                assert_eq!(screen.pixel(x, y), Some(level.text_color), "level {number} at {x},{y}");
                is_written[text_lines.iter().position(|line| line.contains(Point::new(x, y))).unwrap()] =
                    true;
            }
        }
        assert_eq!(is_written, [true; 4]);
    }
}

//! Says which keys of the keyboard are the handheld's, whenever the player may be wondering.

use gx::{Color, Event, Font, GXGraphics, Game, Key, Point, Rect, Size, TextStyle, Value};

const SHOW_TICKS: u32 = 4 * gx::TICKS_PER_SECOND;
const MARGIN: i32 = 4;
/// Between one key and the next button's name.
const GAP: i32 = 12;
const NAME_COLOR: Color = Color::rgb(255, 216, 80);

#[derive(Default)]
pub(super) struct KeyHint {
    /// Each button's name, and its key.
    pairs: Vec<(&'static str, String)>,
    ticks_left: u32,
}

impl KeyHint {
    /// `label` gives what is printed on the key at a US keyboard's place.
    pub(super) fn show(&mut self, has_pause: bool, label: impl Fn(minifb::Key) -> Option<char>) {
        let letter = |key, usual| label(key).unwrap_or(usual).to_string();
        self.pairs = vec![
            ("A: ", letter(minifb::Key::Z, 'Z')),
            ("B: ", letter(minifb::Key::X, 'X')),
            (if has_pause { "Pause: " } else { "C: " }, letter(minifb::Key::C, 'C')),
            ("Start: ", "Enter".into()),
            ("Home: ", "Esc".into()),
        ];
        self.ticks_left = SHOW_TICKS;
    }

    /// Ages by one frame.
    pub(super) fn update(&mut self) {
        self.ticks_left = self.ticks_left.saturating_sub(1);
    }

    /// Gets out of the way of someone who has found a button or the pen. Says whether these events have paused the game.
    pub(super) fn after_tick(&mut self, events: &[Event], game: &dyn Game) -> bool {
        if events.iter().any(|event| matches!(event, Event::Press(_) | Event::PenDown(_))) {
            self.ticks_left = 0;
        }
        events.iter().any(|event| matches!(event, Event::Press(Key::C) | Event::FocusLost))
            && game.state().get("paused") == Some(&Value::Bool(true))
    }

    pub(super) fn is_shown(&self) -> bool {
        self.ticks_left > 0
    }

    /// Draws it at the foot of an area of this size, and gives its top.
    pub(super) fn draw(&self, g: &mut dyn GXGraphics, area: Size) -> i32 {
        let (font, mut next) = (Font::REGULAR, Point::new(MARGIN, 0));
        let places = Vec::from_iter(self.pairs.iter().map(|(name, key)| {
            let width = font.width(name) + font.width(key);
            if next.x > MARGIN && next.x + width > area.width - MARGIN {
                next = Point::new(MARGIN, next.y + font.line_height());
            }
            let place = next;
            next.x += width + GAP;
            place
        }));
        let height = next.y + font.line_height() + 2 * MARGIN;
        let top = area.height - height;
        g.blend_rect(Rect::new(0, top, area.width, height), Color::BLACK, 224);
        for ((name, key), Point { x, y }) in self.pairs.iter().zip(places) {
            g.draw_text(name, x, top + MARGIN + y, &TextStyle::new(NAME_COLOR));
            g.draw_text(key, x + font.width(name), top + MARGIN + y, &TextStyle::new(Color::WHITE));
        }
        top
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn c_is_called_pause_only_in_a_game_that_has_one() {
        let mut hint = KeyHint::default();
        for (has_pause, name) in [(true, "Pause: "), (false, "C: ")] {
            hint.show(has_pause, |_| None);
            assert_eq!(hint.pairs[2], (name, "C".into()));
        }
    }
}

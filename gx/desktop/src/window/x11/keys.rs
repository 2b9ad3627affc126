//! X11's keys by their place on the keyboard, as minifb gives them on Windows and macOS. On X11 it goes by the
//! layout's letters, and so loses every key that is not a Latin one.

use minifb::Key as Physical;
use x11rb::protocol::xproto::{Keycode, Keysym, Timestamp};

/// The space bar's code on Linux and the BSDs. A server that has it elsewhere numbers its keys in another way.
pub(super) const SPACE_CODE: Keycode = 65;
/// A key repeats only once it has been down for longer than this.
const LEAST_REPEAT_DELAY_MS: Timestamp = 100;

/// The keys that layouts move, each with its code on those systems and its symbol in the US layout.
const PLACED: [(Physical, Keycode, u8); 9] = [
    (Physical::Z, 52, b'z'),
    (Physical::X, 53, b'x'),
    (Physical::C, 54, b'c'),
    (Physical::B, 56, b'b'),
    (Physical::M, 58, b'm'),
    (Physical::A, 38, b'a'),
    (Physical::P, 33, b'p'),
    (Physical::Minus, 20, b'-'),
    (Physical::Equal, 21, b'='),
];

/// The other keys in use, by their symbols in X11's `keysymdef.h`.
const NAMED: [(Physical, Keysym); 20] = [
    (Physical::Space, 0x20),
    (Physical::NumPadPlus, 0x2B),
    (Physical::Enter, 0xFF0D),
    (Physical::Escape, 0xFF1B),
    (Physical::Left, 0xFF51),
    (Physical::Up, 0xFF52),
    (Physical::Right, 0xFF53),
    (Physical::Down, 0xFF54),
    (Physical::NumPadEnter, 0xFF8D),
    (Physical::NumPadPlus, 0xFFAB),
    (Physical::NumPadMinus, 0xFFAD),
    (Physical::F1, 0xFFBE),
    (Physical::F2, 0xFFBF),
    (Physical::F3, 0xFFC0),
    (Physical::F5, 0xFFC2),
    (Physical::F6, 0xFFC3),
    (Physical::F7, 0xFFC4),
    (Physical::F8, 0xFFC5),
    (Physical::F11, 0xFFC8),
    (Physical::F12, 0xFFC9),
];
/// Symbols from here up are not characters: modifiers, function keys and the like.
const FIRST_FUNCTION: Keysym = 0xFD00;

/// The key at a place. One whose place has no use goes by its symbol, so that M still mutes on a French keyboard.
/// `None` for a key that types nothing and has no use.
pub(super) fn identify(place: Option<Keycode>, symbol: Keysym) -> Option<Physical> {
    let by_place = PLACED.iter().find(|(_, code, _)| Some(*code) == place);
    let placed = by_place.or(PLACED.iter().find(|(.., letter)| Keysym::from(*letter) == symbol));
    let named = NAMED.iter().find(|(_, named)| *named == symbol).map(|(key, _)| *key);
    placed
        .map(|(key, ..)| *key)
        .or(named)
        .or((1..FIRST_FUNCTION).contains(&symbol).then_some(Physical::Unknown))
}

pub(super) fn place_of(key: Physical) -> Option<Keycode> {
    PLACED.iter().find(|(placed, ..)| *placed == key).map(|(_, code, _)| *code)
}

/// A key going down or up.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Stroke {
    pub(super) code: Keycode,
    pub(super) time: Timestamp,
    pub(super) is_down: bool,
}

/// When each key that is down was pressed.
#[derive(Default)]
pub(super) struct Repeats(Vec<(Keycode, Timestamp)>);

impl Repeats {
    /// X11 repeats a held key as a release and a press at the same instant. This drops those releases.
    pub(super) fn filter(&mut self, strokes: &[Stroke]) -> Vec<Stroke> {
        let (mut kept, mut strokes) = (Vec::new(), strokes.iter().copied().peekable());
        while let Some(stroke) = strokes.next() {
            let mut pressed = self.0.iter().filter(|(code, _)| *code == stroke.code);
            let is_fresh = pressed.any(|(_, time)| stroke.time.wrapping_sub(*time) < LEAST_REPEAT_DELAY_MS);
            let press = Stroke { is_down: true, ..stroke };
            if !stroke.is_down && !is_fresh && strokes.next_if_eq(&press).is_some() {
                kept.push(press);
                continue;
            }
            self.0.retain(|(code, _)| *code != stroke.code);
            self.0.extend(stroke.is_down.then_some((stroke.code, stroke.time)));
            kept.push(stroke);
        }
        kept
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn repeats_never_release_a_key_and_the_quickest_taps_do() {
        let downs = |strokes: &[(Timestamp, bool)]| {
            let strokes =
                Vec::from_iter(strokes.iter().map(|&(time, is_down)| Stroke { code: 52, time, is_down }));
            Vec::from_iter(Repeats::default().filter(&strokes).iter().map(|stroke| stroke.is_down))
        };
        let repeats = [(660, false), (660, true), (700, false), (700, true), (710, false)];
        assert_eq!(downs(&[&[(0, true)], &repeats[..]].concat()), [true, true, true, false]);
        assert_eq!(downs(&repeats), [true, true, false], "it was down before the window had the keyboard");
        assert_eq!(downs(&[(5, true), (5, false), (5, true), (5, false)]), [true, false, true, false]);
    }

    #[test]
    fn a_place_counts_before_a_symbol() {
        let keys = [(Some(54), b'x'), (Some(29), b'z'), (None, b'z'), (Some(24), b'q')];
        let expected = [Physical::C, Physical::Z, Physical::Z, Physical::Unknown].map(Some);
        assert_eq!(keys.map(|(place, symbol)| identify(place, symbol.into())), expected);
        assert_eq!(identify(Some(50), 0xFFE1), None, "shift");
    }
}

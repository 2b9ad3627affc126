//! Gamepads, through gilrs.

use gilrs::{Axis, Button, EventType, Gilrs};
use gx::Key;

use super::keyboard::{Control, Keyboard};
use crate::terminal::eprintln;

/// How far a stick must lean to count as the d-pad, from 0 to 1.
const STICK_THRESHOLD: f32 = 0.5;

/// Tells a pad's stick from its buttons.
const STICK: u32 = 1 << 31;

pub(super) struct Gamepads(Option<Gilrs>);

impl Gamepads {
    pub(super) fn open() -> Self {
        Self(Gilrs::new().inspect_err(|cause| eprintln!("warning: gamepads will not work: {cause}")).ok())
    }

    pub(super) fn poll(&mut self, keyboard: &mut Keyboard) {
        while let Some(event) = self.0.as_mut().and_then(Gilrs::next_event) {
            let pad = usize::from(event.id) as u32;
            match event.event {
                EventType::ButtonPressed(button, _) => press(keyboard, pad, button, true),
                EventType::ButtonReleased(button, _) => press(keyboard, pad, button, false),
                EventType::AxisChanged(axis, value, _) => lean(keyboard, pad, axis, value),
                EventType::Disconnected => unplug(keyboard, pad),
                _ => {}
            }
        }
    }
}

fn press(keyboard: &mut Keyboard, pad: u32, button: Button, is_down: bool) {
    let key = match button {
        Button::DPadUp => Key::Up,
        Button::DPadDown => Key::Down,
        Button::DPadLeft => Key::Left,
        Button::DPadRight => Key::Right,
        Button::South => Key::A,
        Button::East => Key::B,
        Button::West => Key::Start,
        Button::Start => Key::C,
        Button::Select => Key::Home,
        _ => return,
    };
    keyboard.change(Control::Gamepad(pad, key), is_down);
}

fn lean(keyboard: &mut Keyboard, pad: u32, axis: Axis, value: f32) {
    let (negative, positive) = match axis {
        Axis::LeftStickX => (Key::Left, Key::Right),
        Axis::LeftStickY => (Key::Down, Key::Up),
        _ => return,
    };
    keyboard.change(Control::Gamepad(pad | STICK, negative), value < -STICK_THRESHOLD);
    keyboard.change(Control::Gamepad(pad | STICK, positive), value > STICK_THRESHOLD);
}

fn unplug(keyboard: &mut Keyboard, pad: u32) {
    for &key in Key::ALL {
        keyboard.change(Control::Gamepad(pad, key), false);
        keyboard.change(Control::Gamepad(pad | STICK, key), false);
    }
}

#[cfg(test)]
mod tests {
    use gx::Event::{Press, Release};

    use super::*;

    #[test]
    fn a_stick_is_a_d_pad_and_unplugging_sticks_no_key() {
        let mut keyboard = Keyboard::default();
        for value in [0.3, 0.6, 0.9] {
            lean(&mut keyboard, 0, Axis::LeftStickY, value);
        }
        press(&mut keyboard, 0, Button::South, true);
        unplug(&mut keyboard, 0);
        assert_eq!(keyboard.events, [Press(Key::Up), Press(Key::A), Release(Key::Up), Release(Key::A)]);
    }
}

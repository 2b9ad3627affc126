/** @import { Controls, Key } from 'page/controls.js' */

/**
 * Each key's button in the Gamepad API's standard layout.
 * @type {[Key, number][]}
 */
const GAMEPAD_BUTTONS = [
  ['a', 0],
  ['b', 1],
  ['start', 2],
  ['home', 8],
  ['c', 9],
  ['up', 12],
  ['down', 13],
  ['left', 14],
  ['right', 15],
];
/**
 * Each key's axis of the left stick, and its direction.
 * @type {[Key, number, number][]}
 */
const STICK = [
  ['left', 0, -1],
  ['right', 0, 1],
  ['up', 1, -1],
  ['down', 1, 1],
];
/** How far a stick must lean to count as the d-pad, from 0 to 1. */
const STICK_THRESHOLD = 0.5;

let gamepadSlots = 0;

/** @param {Controls} controls */
export function pollGamepads(controls) {
  const pads = gamepads();
  gamepadSlots = Math.max(gamepadSlots, pads.length);
  for (let slot = 0; slot < gamepadSlots; slot++) {
    const pad = pads[slot];
    const pressed = GAMEPAD_BUTTONS.filter(([, button]) => pad?.buttons[button]?.pressed);
    const leant = STICK.filter(([, axis, sign]) => (pad?.axes[axis] ?? 0) * sign > STICK_THRESHOLD);
    controls.hold(`gamepad ${slot}`, [...new Set([...pressed, ...leant].map(([key]) => key))]);
  }
}

/** @returns {(Gamepad | null)[]} */
function gamepads() {
  try {
    return navigator.getGamepads();
  } catch {
    // A frame's owner can forbid them, and some browsers have none on a plain http page.
    return [];
  }
}

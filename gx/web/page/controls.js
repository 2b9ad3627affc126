// The handheld's keys, which the keyboard, gamepads and several fingers can all hold at once.

import { elements } from 'page/dom.js';

/** In the order of `gx::Key::ALL`. */
export const KEYS = /** @type {const} */ (['up', 'down', 'left', 'right', 'a', 'b', 'c', 'home', 'start']);

/** @typedef {typeof KEYS[number]} Key */

export class Controls {
  /** @type {Map<string, Key[]>} */
  #held = new Map();
  #onChange;

  /** @param {(key: Key, isDown: boolean) => void} onChange */
  constructor(onChange) {
    this.#onChange = onChange;
  }

  /**
   * Says which keys one finger, keyboard key or gamepad now holds.
   * @param {string} holder
   * @param {Key[]} keys
   */
  hold(holder, keys) {
    const before = this.#held.get(holder) ?? [];
    this.#held.delete(holder);
    const others = [...this.#held.values()].flat();
    if (keys.length > 0) {
      this.#held.set(holder, keys);
    }
    for (const key of before.filter((held) => !keys.includes(held) && !others.includes(held))) {
      this.#change(key, false);
    }
    for (const key of keys.filter((held) => !before.includes(held))) {
      // With Z held, Space is still a fresh press, and the key stays down until both are up.
      if (others.includes(key)) {
        this.#change(key, false);
      }
      this.#change(key, true);
    }
  }

  /** For when releases can no longer arrive. A gamepad's always do, and its buttons would count as pressed anew. */
  releaseAll() {
    [...this.#held.keys()].filter((holder) => !holder.startsWith('gamepad')).forEach((holder) => this.hold(holder, []));
  }

  /**
   * @param {Key} key
   * @param {boolean} isDown
   */
  #change(key, isDown) {
    elements(`[data-key="${key}"]`).forEach((button) => button.classList.toggle('down', isDown));
    this.#onChange(key, isDown);
  }
}

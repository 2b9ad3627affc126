// The mouse and fingers, on the case's buttons and on the screen.

import { KEYS } from 'page/controls.js';
import { canvas, element, elements } from 'page/dom.js';

/** @import { Controls, Key } from 'page/controls.js' */
/** @typedef {(action: 'press_pen' | 'move_pen' | 'release_pen', x: number, y: number) => void} OnPen */

/** The share of the d-pad's radius that is its centre. */
const PAD_CENTRE = 0.3;
/** The sine of 30°, which gives each arm 60° to itself and each diagonal 30°. */
const PAD_SPREAD = 0.5;
/** How long a button is held when a screen reader or the keyboard works it. */
const TAP_MS = 80;

/** @param {Controls} controls */
export function listenToButtons(controls) {
  const pad = element('pad', HTMLElement);
  /** @type {(event: PointerEvent, keys: Key[]) => void} */
  const hold = (event, keys) => controls.hold(`pointer ${event.pointerId}`, keys);

  follow(pad, (first) => {
    // The centre is Start only for a thumb that lands there, not for one that slides across.
    let isOnStart = true;
    return (event) => {
      const arms = event ? armsAt(pad, event) : [];
      isOnStart &&= event !== null && arms.length === 0;
      hold(first, isOnStart ? ['start'] : arms);
    };
  });
  for (const group of elements('#small, #large')) {
    follow(group, (first) => (event) => {
      const under = event && document.elementFromPoint(event.clientX, event.clientY);
      hold(first, group.contains(under) ? keysOf(under) : []);
    });
  }
  for (const button of elements('[data-key]')) {
    button.addEventListener('click', (event) => {
      if (event.detail === 0) {
        controls.hold('click', keysOf(button));
        setTimeout(() => controls.hold('click', []), TAP_MS);
      }
    });
  }
}

/**
 * The first pointer on the screen is the pen, until it lifts.
 * @param {OnPen} onPen
 * @returns {() => void} Lifts it, for when its release can no longer arrive.
 */
export function listenToPen(onPen) {
  /** @type {{id: number, x: number, y: number} | null} */
  let pen = null;
  const lift = () => {
    if (pen) {
      onPen('release_pen', pen.x, pen.y);
    }
    pen = null;
  };
  // A browser moves a fingertip's touch to the nearest thing that takes clicks, which would be a button above.
  canvas.addEventListener('click', () => {});
  follow(canvas, (first) => (event) => {
    if (pen ? pen.id !== first.pointerId : event !== first) {
      return;
    }
    if (!event) {
      return lift();
    }
    const box = canvas.getBoundingClientRect();
    const x = pixelAt((event.clientX - box.left) / box.width, canvas.width);
    const y = pixelAt((event.clientY - box.top) / box.height, canvas.height);
    if (x !== pen?.x || y !== pen.y) {
      onPen(pen ? 'move_pen' : 'press_pen', x, y);
    }
    pen = { id: first.pointerId, x, y };
  });
  return lift;
}

/**
 * Follows each pointer that lands on `area`, wherever it goes.
 * @param {HTMLElement} area
 * @param {(first: PointerEvent) => (event: PointerEvent | null) => void} begin Gives what gets each event of the
 *   stroke from the first on, and then null.
 */
function follow(area, begin) {
  /** @type {Map<number, ReturnType<typeof begin>>} */
  const strokes = new Map();
  /** @param {PointerEvent} event */
  const end = (event) => {
    strokes.get(event.pointerId)?.(null);
    strokes.delete(event.pointerId);
  };
  area.addEventListener('pointerdown', (event) => {
    if (event.button === 0) {
      strokes.set(event.pointerId, begin(event));
      strokes.get(event.pointerId)?.(event);
      area.setPointerCapture(event.pointerId);
    }
  });
  area.addEventListener('pointermove', (event) => strokes.get(event.pointerId)?.(event));
  area.addEventListener('pointerup', end);
  area.addEventListener('pointercancel', end);
  area.addEventListener('contextmenu', (event) => event.preventDefault());
}

/**
 * @param {HTMLElement} pad
 * @param {PointerEvent} event
 * @returns {Key[]}
 */
function armsAt(pad, event) {
  const box = pad.getBoundingClientRect();
  const x = (2 * (event.clientX - box.left)) / box.width - 1;
  const y = (2 * (event.clientY - box.top)) / box.height - 1;
  const distance = Math.hypot(x, y);
  /** @type {[Key, number][]} */
  const leans = [
    ['up', -y],
    ['down', y],
    ['left', -x],
    ['right', x],
  ];
  return leans.filter(([, lean]) => distance > PAD_CENTRE && lean > PAD_SPREAD * distance).map(([key]) => key);
}

/**
 * @param {Element | null} target
 * @returns {Key[]} That of the button which it is in, if any.
 */
function keysOf(target) {
  return KEYS.filter((key) => target?.closest(`[data-key="${key}"]`));
}

/**
 * @param {number} share
 * @param {number} pixels
 * @returns {number}
 */
function pixelAt(share, pixels) {
  return Math.min(Math.max(Math.floor(share * pixels), 0), pixels - 1);
}

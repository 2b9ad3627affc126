// Keys go by their place on a US keyboard, as on the desktop.

import { openDialog } from 'page/dialogs.js';
import { elements } from 'page/dom.js';
import { hideNotice } from 'page/notice.js';

/** @import { Controls, Key } from 'page/controls.js' */

/** @type {Record<string, Key | undefined>} */
const KEY_AT = {
  ArrowUp: 'up',
  ArrowDown: 'down',
  ArrowLeft: 'left',
  ArrowRight: 'right',
  KeyZ: 'a',
  Space: 'a',
  KeyA: 'a',
  KeyX: 'b',
  KeyB: 'b',
  KeyC: 'c',
  KeyP: 'c',
  Escape: 'home',
  Enter: 'start',
  NumpadEnter: 'start',
};

/**
 * @param {Controls} controls
 * @param {Record<string, (() => void) | undefined>} commands The page's own keys.
 */
export function listenToKeyboard(controls, commands) {
  addEventListener('keydown', (event) => {
    const [key, command] = [KEY_AT[event.code], commands[event.code]];
    const worksButton = event.target instanceof HTMLButtonElement && ['Enter', ' '].includes(event.key);
    const isShortcut = event.ctrlKey || event.metaKey || event.altKey;
    if (event.key === 'Meta') {
      // macOS reports no key's release while this one is down.
      controls.releaseAll();
    }
    // A dialog has the keyboard, apart from the keys that answer it.
    const isForDialog = openDialog() && !(key === 'home' || (key === 'start' && openDialog()?.id === 'leave'));
    if (!(key || command) || worksButton || isShortcut || isForDialog) {
      return;
    }
    event.preventDefault();
    const closesNotice = !event.repeat && key === 'home' && !openDialog() && hideNotice();
    if (!event.repeat && !closesNotice) {
      controls.hold(event.code, key ? [key] : []);
      command?.();
    }
  });
  addEventListener('keyup', (event) => controls.hold(event.code, []));
}

/** Shows the letters of the player's own keyboard, where the browser tells them. */
export async function labelKeys() {
  /** @type {Navigator & {keyboard?: {getLayoutMap(): Promise<Map<string, string>>}}} */
  const { keyboard } = navigator;
  // It is refused in another site's frame.
  const letters = await keyboard?.getLayoutMap().catch(() => undefined);
  for (const label of elements('[data-code]')) {
    label.textContent = letters?.get(label.dataset.code ?? '')?.toUpperCase() || label.textContent;
  }
}

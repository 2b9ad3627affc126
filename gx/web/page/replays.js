// Replay files, out of the page and into it.

import { closeDialog, showDialog } from 'page/dialogs.js';
import { element } from 'page/dom.js';
import { complain, tell } from 'page/notice.js';

/** As on the desktop. */
const MAX_REPLAY_MIB = 64;
/** Long enough for any browser to have begun the download. */
const LINK_MS = 60_000;

/**
 * @param {string} name
 * @param {string} text
 */
function download(name, text) {
  // With a type of text, some browsers add .txt to the name.
  const href = URL.createObjectURL(new Blob([text], { type: 'application/octet-stream' }));
  Object.assign(document.createElement('a'), { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINK_MS);
}

/**
 * A frame's owner can forbid downloads, and the page cannot tell. So a frame also offers the text.
 * @param {string} name
 * @param {() => string} replay
 * @returns {import('page/notice.js').Actions}
 */
export function offer(name, replay) {
  const actions = { 'Download replay': () => download(name, replay()) };
  return window.top === window ? actions : { ...actions, 'Show as text': () => showText(name, replay()) };
}

/**
 * Lists the replay of a run that has ended in the help, where it stays until the page is closed.
 * @param {string} name
 * @param {number} seconds
 * @param {string} text
 */
export function shelve(name, seconds, text) {
  const textContent = `Ended at ${new Date().toLocaleTimeString()}, after ${Math.round(seconds)} s`;
  const onclick = () => {
    closeDialog();
    downloadOrShow(name, text);
  };
  element('earlier-runs', HTMLElement).prepend(Object.assign(document.createElement('button'), { textContent, onclick }));
}

/**
 * @param {string} name
 * @param {string} text
 */
export function downloadOrShow(name, text) {
  download(name, text);
  if (window.top !== window) {
    tell('If this site allows no download, copy the text.', { 'Show as text': () => showText(name, text) });
  }
}

/**
 * @param {string} name
 * @param {string} text
 */
function showText(name, text) {
  element('copy-name', HTMLElement).textContent = name;
  const box = element('copy-text', HTMLTextAreaElement);
  box.value = text;
  showDialog('copy');
  box.select();
}

/** @param {(name: string, text: string) => void} onReplay Gets each file that is dropped or opened. */
export function listenToFiles(onReplay) {
  /** @param {File | undefined} file */
  const read = (file) => {
    if (file && file.size > MAX_REPLAY_MIB << 20) {
      complain(`${file.name} cannot be played: a replay is at most ${MAX_REPLAY_MIB} MiB`);
    } else if (file) {
      // Unlike `file.text()`, this goes by a byte-order mark.
      const reader = new FileReader();
      reader.onload = () => onReplay(file.name, String(reader.result));
      reader.onerror = () => complain(`${file.name} cannot be read. Is it a folder?`);
      reader.readAsText(file);
    }
  };
  const chooser = element('file', HTMLInputElement);
  element('open', HTMLElement).onclick = () => chooser.click();
  chooser.onchange = () => {
    read(chooser.files?.[0]);
    chooser.value = '';
  };
  addEventListener('dragover', (event) => event.preventDefault());
  addEventListener('drop', (event) => {
    event.preventDefault();
    read(event.dataTransfer?.files[0]);
  });
}

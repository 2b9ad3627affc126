// A game's saves as the desktop's file, out of the page and into it.

import { closeDialog, showDialog } from 'page/dialogs.js';
import { element } from 'page/dom.js';
import { complain, tell } from 'page/notice.js';
import { downloadOrShow } from 'page/replays.js';

/** @import { Device } from 'page/device.js' */
/** @typedef {{id: string, title: string}} Game */

/** As on the desktop. */
const MAX_FILE_BYTES = 1 << 20;

/** The Saves dialog, which has a row for each of the page's games. */
export class SaveFiles {
  #device;
  /** The game whose Import button opened the file chooser. */
  #chosen = '';

  /** @param {Device} device */
  constructor(device) {
    this.#device = device;
    element('saves', HTMLElement).onclick = () => this.#show();
    element('save-file', HTMLInputElement).onchange = () => {
      const chooser = element('save-file', HTMLInputElement);
      const [file, game] = [chooser.files?.[0], device.games.find(({ id }) => id === this.#chosen)];
      if (file && game) {
        // Unlike `file.text()`, this goes by a byte-order mark.
        const reader = new FileReader();
        reader.onload = () => this.#import(game, file.name, String(reader.result));
        reader.onerror = () => complain(`${file.name} cannot be read. Is it a folder?`);
        closeDialog();
        reader.readAsText(file.slice(0, MAX_FILE_BYTES + 1));
      }
      chooser.value = '';
    };
  }

  /**
   * Takes a file that was dropped or opened, if it is saves. A launcher goes by its name.
   * @param {string} name
   * @param {string} text
   * @returns {boolean}
   */
  take(name, text) {
    if (!/^\s*pocket-save\s/.test(text) && !/\.save$/i.test(name)) {
      return false;
    }
    const { games } = this.#device;
    const stem = name.toLowerCase().match(/^[a-z0-9_-]*/)?.[0];
    const game = games.length === 1 ? games[0] : games.find(({ id }) => id === stem);
    if (game) {
      this.#import(game, name, text);
    } else {
      tell(`${name} does not name one of these games. Choose its game under Saves.`, { Saves: () => this.#show() });
    }
    return true;
  }

  #show() {
    const rows = this.#device.games.map((game) => {
      const row = document.createElement('tr');
      row.insertCell().textContent = game.title;
      const lines = this.#device.saves.linesOf(game.id);
      row.insertCell().append(
        newButton('Export', game, lines.length === 0, () => this.#export(game, lines)),
        newButton('Import', game, false, () => {
          this.#chosen = game.id;
          element('save-file', HTMLElement).click();
        }),
      );
      return row;
    });
    element('saved-games', HTMLElement).replaceChildren(...rows);
    showDialog('save-files');
  }

  /**
   * @param {Game} game
   * @param {string[]} lines
   */
  async #export({ id }, lines) {
    closeDialog();
    downloadOrShow(`${id}.save`, (await this.#device.consult('export_saves', lines.join('\n'))).answer);
  }

  /**
   * @param {Game} game
   * @param {string} name
   * @param {string} text
   */
  async #import(game, name, text) {
    const tooLarge = { answer: '', failure: 'a save file is at most 1 MiB' };
    const { answer, failure } =
      text.length > MAX_FILE_BYTES ? tooLarge : await this.#device.consult('import_saves', text);
    if (failure) {
      return complain(`${name} cannot be imported: ${failure}.`);
    }
    element('import-question', HTMLElement).textContent =
      `Replace your saves of ${game.title} with those in ${name}? The higher record stays, and the game starts again.`;
    element('replace', HTMLElement).onclick = () => this.#device.replaceSaves(game.id, answer.split('\n').filter(Boolean));
    closeDialog();
    showDialog('import');
  }
}

/**
 * @param {string} textContent
 * @param {Game} game
 * @param {boolean} disabled
 * @param {() => void} onclick
 * @returns {HTMLButtonElement}
 */
function newButton(textContent, game, disabled, onclick) {
  const ariaLabel = `${textContent} ${game.title}`;
  return Object.assign(document.createElement('button'), { textContent, ariaLabel, disabled, onclick });
}

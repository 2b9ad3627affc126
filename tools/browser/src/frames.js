// Plays a replay in a page's module, for `pocket check`, and prints each frame's checksum and the last one's pixels.
//
//     node frames.js RUN.js MODULE.wasm FILE.replay TICKS

import { readFileSync } from 'node:fs';
import { pathToFileURL } from 'node:url';
import { crc32 } from 'node:zlib';

const [script, module, replay, ticks] = process.argv.slice(2);

/** All that page/run.js needs of a browser's. */
class ImageData {
  /** @param {Uint8ClampedArray} data */
  constructor(data) {
    this.data = data;
  }
}
Object.assign(globalThis, { ImageData });
// What a game logs would get into the answer.
console.debug = () => {};

/**
 * @param {Uint8ClampedArray} bytes Red, green, blue and alpha.
 * @returns {Uint16Array}
 */
function toRgb565(bytes) {
  const pixels = new Uint16Array(bytes.length / 4);
  for (let at = 0; at < bytes.length; at += 4) {
    pixels[at / 4] = ((bytes[at] >> 3) << 11) | ((bytes[at + 1] >> 2) << 5) | (bytes[at + 2] >> 3);
  }
  return pixels;
}

const { Run } = await import(pathToFileURL(script).href);
const run = new Run('replay');
await run.start(await WebAssembly.compile(readFileSync(module)), readFileSync(replay, 'utf8'), () => {});
const frames = [];
/** @type {Uint16Array} */
let last = new Uint16Array();
while (frames.length < Number(ticks) && !run.isOver) {
  run.tick();
  const picture = run.draw();
  if (picture) {
    last = toRgb565(picture.data);
    frames.push(crc32(new Uint8Array(last.buffer)));
  }
}
console.log(JSON.stringify({ frames, failure: run.failure, last: [...last] }));

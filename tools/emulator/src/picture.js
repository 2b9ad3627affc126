// Pictures, and finding the game's screen in what the glass shows.

/**
 * @typedef {{width: number, height: number}} Size
 * @typedef {Size & {pixels: Uint16Array}} Picture RGB565, row by row.
 */

/**
 * Where a point of a picture goes when that is turned clockwise.
 * @param {number[]} point
 * @param {Size} size The picture's, before it is turned.
 * @param {number} quarterTurns
 */
export function turnPoint([x, y], { width, height }, quarterTurns) {
  const [right, down] = [width - x, height - y];
  return [[x, down, right, y][quarterTurns], [y, x, down, right][quarterTurns]];
}

/**
 * For each pixel of a picture that was turned clockwise, where it went.
 * @param {Size} size The picture's, before it was turned.
 * @param {number} quarterTurns
 * @param {(x: number, y: number) => number} place Gives an index for a pixel of the turned picture.
 */
export function turnedBack({ width, height }, quarterTurns, place) {
  const places = new Uint32Array(width * height);
  for (let i = 0; i < places.length; i++) {
    const x = i % width;
    const y = (i - x) / width;
    const [first, second] = [quarterTurns & 2 ? width - 1 - x : x, (quarterTurns + 1) & 2 ? height - 1 - y : y];
    places[i] = quarterTurns & 1 ? place(second, first) : place(first, second);
  }
  return places;
}

/**
 * @param {Uint16Array} pixels
 * @param {Uint32Array} places
 */
export function gather(pixels, places) {
  const gathered = new Uint16Array(places.length);
  for (let i = 0; i < places.length; i++) {
    gathered[i] = pixels[places[i]];
  }
  return gathered;
}

/** Where a game's screen belongs: centred, doubled if it fits twice, and turned if it fits only so. */
export class Viewfinder {
  #screen;
  #places;
  #placing;
  /** For each pixel of the glass, the one that it should equal, or -1 if it should be black. */
  #copies;

  /**
   * @param {Size} glass
   * @param {Size} screen A screen that does not fit is taken to be the whole glass.
   */
  constructor(glass, screen) {
    /** @type {(width: number, height: number) => boolean} */
    const fits = (width, height) => width <= glass.width && height <= glass.height;
    this.fits = fits(screen.width, screen.height) || fits(screen.height, screen.width);
    const { width, height } = this.fits ? screen : glass;
    const turns = fits(width, height) ? 0 : 1;
    const [across, down] = turns ? [height, width] : [width, height];
    const scale = fits(2 * across, 2 * down) ? 2 : 1;
    // An odd pixel of border goes to the player's right and bottom. Turned, that bottom is the glass's left.
    const left = (glass.width - scale * across + turns) >> 1;
    const top = (glass.height - scale * down) >> 1;
    this.#screen = { width, height };
    this.#placing = { turns, scale, left, top };
    this.#places = turnedBack(this.#screen, turns, (x, y) => (top + scale * y) * glass.width + left + scale * x);
    this.#copies = new Int32Array(width * height < glass.width * glass.height ? glass.width * glass.height : 0).fill(-1);
    for (const step of scale === 2 ? [0, 1, glass.width, glass.width + 1] : [0]) {
      this.#places.forEach((place) => (this.#copies[place + step] = place));
    }
  }

  /**
   * @param {Picture} glass
   * @returns {Picture}
   */
  crop({ pixels }) {
    const isWholeGlass = this.#copies.length === 0 && this.#placing.turns === 0;
    return { ...this.#screen, pixels: isWholeGlass ? pixels : gather(pixels, this.#places) };
  }

  /**
   * Where the middle of one of the screen's pixels is on the glass.
   * @param {number} x
   * @param {number} y
   */
  place(x, y) {
    const { turns, scale, left, top } = this.#placing;
    const [across, down] = turnPoint([x + 0.5, y + 0.5], this.#screen, turns);
    return [left + scale * across, top + scale * down];
  }

  /** @param {number[]} pixel */
  contains([x, y]) {
    return x < this.#screen.width && y < this.#screen.height;
  }

  /**
   * Whether the glass shows anything but the screen and a black border.
   * @param {Picture} glass
   */
  hasStrayPixels({ pixels }) {
    return this.#copies.some((place, i) => pixels[i] !== (place < 0 ? 0 : pixels[place]));
  }
}

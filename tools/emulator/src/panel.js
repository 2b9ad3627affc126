// An ST7789 or ILI9341 and its glass. The two share every command that decides the picture.

export const WIDTH = 240;
export const HEIGHT = 320;

export const Command = Object.freeze({
  SOFT_RESET: 0x01,
  SLEEP_IN: 0x10,
  SLEEP_OUT: 0x11,
  INVERSION_OFF: 0x20,
  INVERSION_ON: 0x21,
  DISPLAY_OFF: 0x28,
  DISPLAY_ON: 0x29,
  COLUMNS: 0x2a,
  ROWS: 0x2b,
  WRITE: 0x2c,
  MADCTL: 0x36,
  PIXEL_FORMAT: 0x3a,
  WRITE_CONTINUE: 0x3c,
});

export const Madctl = Object.freeze({ FLIP_Y: 0x80, FLIP_X: 0x40, SWAP_XY: 0x20, BGR: 0x08 });

const FORMAT_MASK = 0x07;
const FORMAT_16_BIT = 0x05;
const NO_COMMAND = 0x00;

export class Panel {
  #glass;
  /** Memory holds noise at power-on, so that a pixel never sent shows. */
  #memory = Uint16Array.from({ length: WIDTH * HEIGHT }, (_, i) => Math.imul(i, 0x9e3779b1) >>> 13);
  #picture = new Uint16Array(WIDTH * HEIGHT);
  #command = 0;
  /** The bytes so far of a parameter or a pixel, the first one highest. */
  #pending = 0;
  #pendingBytes = 0;
  #bytesPerPixel = 3;
  #madctl = 0;
  #window = { left: 0, right: 0, top: 0, bottom: 0 };
  #column = 0;
  #row = 0;
  #awake = false;
  #displayOn = false;
  #inverting = false;

  /** @param {import('./job.js').Glass} glass */
  constructor(glass) {
    this.#glass = glass;
    this.reset();
  }

  /** What the reset pin does. Memory keeps its contents. */
  reset() {
    this.#bytesPerPixel = 3;
    this.#madctl = 0;
    this.#softReset();
  }

  #softReset() {
    this.#command = NO_COMMAND;
    this.#window = { left: 0, right: WIDTH - 1, top: 0, bottom: HEIGHT - 1 };
    this.#awake = false;
    this.#displayOn = false;
    this.#inverting = false;
  }

  /** @param {number} byte A byte that arrived with DC low. */
  command(byte) {
    this.#command = byte;
    this.#pending = 0;
    this.#pendingBytes = 0;
    switch (byte) {
      case Command.SOFT_RESET:
        this.#softReset();
        break;
      case Command.SLEEP_IN:
      case Command.SLEEP_OUT:
        this.#awake = byte === Command.SLEEP_OUT;
        break;
      case Command.INVERSION_OFF:
      case Command.INVERSION_ON:
        this.#inverting = byte === Command.INVERSION_ON;
        break;
      case Command.DISPLAY_OFF:
      case Command.DISPLAY_ON:
        this.#displayOn = byte === Command.DISPLAY_ON;
        break;
      case Command.WRITE:
        this.#column = this.#window.left;
        this.#row = this.#window.top;
        break;
    }
  }

  /** @param {number} byte A byte that arrived with DC high. */
  data(byte) {
    const bytes = (this.#pending << 8) | byte;
    this.#pending = bytes;
    this.#pendingBytes++;
    if (this.#command === Command.WRITE || this.#command === Command.WRITE_CONTINUE) {
      if (this.#pendingBytes === this.#bytesPerPixel) {
        this.#store(this.#bytesPerPixel === 2 ? bytes : rgb666To565(bytes));
        this.#pending = 0;
        this.#pendingBytes = 0;
      }
    } else if (this.#command === Command.COLUMNS && this.#pendingBytes === 4) {
      this.#window.left = bytes >>> 16;
      this.#window.right = bytes & 0xffff;
    } else if (this.#command === Command.ROWS && this.#pendingBytes === 4) {
      this.#window.top = bytes >>> 16;
      this.#window.bottom = bytes & 0xffff;
    } else if (this.#command === Command.MADCTL && this.#pendingBytes === 1) {
      this.#madctl = byte;
    } else if (this.#command === Command.PIXEL_FORMAT && this.#pendingBytes === 1) {
      this.#bytesPerPixel = (byte & FORMAT_MASK) === FORMAT_16_BIT ? 2 : 3;
    }
  }

  /** @param {number} pixel */
  #store(pixel) {
    const swapped = this.#madctl & Madctl.SWAP_XY;
    const across = swapped ? this.#row : this.#column;
    const down = swapped ? this.#column : this.#row;
    if (across < WIDTH && down < HEIGHT) {
      const x = this.#madctl & Madctl.FLIP_X ? WIDTH - 1 - across : across;
      const y = this.#madctl & Madctl.FLIP_Y ? HEIGHT - 1 - down : down;
      this.#memory[y * WIDTH + x] = pixel;
    }
    if (this.#column < this.#window.right) {
      this.#column++;
    } else {
      this.#column = this.#window.left;
      this.#row = this.#row < this.#window.bottom ? this.#row + 1 : this.#window.top;
    }
  }

  /**
   * What a person holding the board sees, as RGB565 rows. The array is reused by the next call.
   * @param {boolean} lit Whether the backlight is on.
   * @returns {Uint16Array}
   */
  picture(lit) {
    const picture = this.#picture;
    if (!lit || !this.#awake || !this.#displayOn) {
      return picture.fill(0);
    }
    const { upsideDown, mirrored, inverted, bgr } = this.#glass;
    picture.set(this.#memory);
    if (upsideDown) {
      picture.reverse();
    }
    if (mirrored) {
      for (let y = 0; y < HEIGHT; y++) {
        picture.subarray(y * WIDTH, (y + 1) * WIDTH).reverse();
      }
    }
    if (inverted !== this.#inverting) {
      picture.set(picture.map((pixel) => ~pixel));
    }
    if (bgr !== Boolean(this.#madctl & Madctl.BGR)) {
      picture.set(picture.map(swapRedAndBlue));
    }
    return picture;
  }
}

/** @param {number} bytes Red, green and blue, each in the high bits of its byte. */
function rgb666To565(bytes) {
  return ((bytes >> 8) & 0xf800) | ((bytes >> 5) & 0x07e0) | ((bytes >> 3) & 0x001f);
}

/** @param {number} pixel */
function swapRedAndBlue(pixel) {
  return (pixel << 11) | (pixel & 0x07e0) | (pixel >> 11);
}

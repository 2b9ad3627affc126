// The controller's scan of its memory to the glass, for a board whose tearing-effect pin is wired. The timing is the
// ST7789's after reset: 490 clocks of 10 MHz for each row, and 24 rows of porch.

const ROW_NANOS = 49_000;
const PORCH_ROWS = 24;

export class Refresh {
  #clock;
  #periodNanos;
  /** The refreshes that first show each change made since the last frame. @type {Set<number>} */
  #showings = new Set();

  /**
   * @param {import('./chip.js').Chip} chip
   * @param {number} pin
   * @param {import('./panel.js').Panel} panel
   * @param {number} rows
   */
  constructor(chip, pin, panel, rows) {
    this.#clock = chip.clock;
    this.#periodNanos = (rows + PORCH_ROWS) * ROW_NANOS;
    let inPorch = false;
    const edge = chip.clock.createAlarm(() => {
      inPorch = !inPorch;
      if (panel.syncing) {
        chip.mcu.gpio[pin].setInputValue(inPorch);
      }
      // Counting from power-on keeps a late alarm from shifting the ones after it.
      const phase = inPorch ? 0 : rows * ROW_NANOS;
      edge.schedule(this.#periodNanos - ((chip.clock.nanos - phase + this.#periodNanos) % this.#periodNanos));
    });
    edge.schedule(rows * ROW_NANOS);
    panel.onChange = (row) => this.#showings.add(Math.ceil((this.#clock.nanos - row * ROW_NANOS) / this.#periodNanos));
  }

  /** Ends a frame, and says whether one refresh showed a part of it with a part of the frame before. */
  hasTorn() {
    const torn = this.#showings.size > 1;
    this.#showings.clear();
    return torn;
  }
}

import { Rp2040 } from '../src/rp2040.js';

/** @type {import('../src/job.js').Wiring} */
export const WIRING = {
  spi: 0,
  sck: 18,
  mosi: 19,
  dc: 16,
  cs: 17,
  reset: null,
  backlight: null,
  speaker: 22,
  sync: null,
  sd_cs: null,
  high: [],
  low: [],
};

/** @type {import('../src/job.js').Glass} */
export const PLAIN_GLASS = {
  width: 240,
  height: 320,
  memory: [240, 320],
  offset: [0, 0],
  quarterTurns: 0,
  mirrored: false,
  inverted: false,
  bgr: false,
};

export const Thumb = Object.freeze({
  SLEEP: 0xbf30,
  BACK_ONE: 0xe7fd,
  STAY: 0xe7fe,
  MASK_INTERRUPTS: 0xb672,
});
export const PinFunction = Object.freeze({ SPI: 1, PWM: 4, SIO: 5 });

/**
 * A flash image whose boot stage is these instructions.
 * @param {number[]} instructions
 */
export function flashWith(instructions) {
  return new Uint8Array(Uint16Array.from(instructions).buffer);
}

/** A chip that only sleeps, for tests that write its registers themselves. */
export function sleepingChip() {
  return new Rp2040(flashWith([Thumb.SLEEP, Thumb.BACK_ONE]));
}

/**
 * @param {Rp2040} chip
 * @param {number} pin
 * @param {number} pinFunction
 */
export function selectFunction(chip, pin, pinFunction) {
  chip.mcu.writeUint32(0x40014004 + 8 * pin, pinFunction);
}

/**
 * @param {Rp2040} chip
 * @param {number} pin
 * @param {boolean} high
 */
export function drive(chip, pin, high) {
  const [set, clear, enable] = [0xd0000014, 0xd0000018, 0xd0000024];
  selectFunction(chip, pin, PinFunction.SIO);
  chip.mcu.writeUint32(high ? set : clear, 1 << pin);
  chip.mcu.writeUint32(enable, 1 << pin);
}

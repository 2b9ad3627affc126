// A whole board: the chip with its panel, buttons and speaker, and the measurements of one run.

import { crc32 } from 'node:zlib';
import { Bus } from './bus.js';
import { Buttons } from './buttons.js';
import { Chip, Fault, NANOS_PER_SECOND } from './chip.js';
import { Panel } from './panel.js';
import { attachProbe } from './probe.js';
import { Speaker, averageLevel, skipPwmEdges } from './pwm.js';
import { FLASH_BYTES, installRom } from './rom.js';

/** With no time limit, firmware that reports nothing for this long is taken to have hung. */
const SILENCE_SECONDS = 5;
/** Time for a panic handler to start the panel again and draw its message on a slow bus. */
const PANIC_SCREEN_SECONDS = 1.5;

export class Board {
  #job;
  #chip;
  #panel;
  #bus;
  #buttons;
  #speaker;
  /** @type {import('./job.js').Tick[]} */
  #ticks = [];
  /** @type {import('./job.js').Message[]} */
  #messages = [];
  /** @type {import('./job.js').Ending | null} */
  #ending = null;
  #atTickStart = { awakeNanos: 0, spiBytes: 0 };
  #ram = { staticBytes: 0, heapBytes: 0 };
  #heapBytes = 0;

  /**
   * @param {import('./job.js').Job} job
   * @param {Uint8Array} flash
   */
  constructor(job, flash) {
    const chip = new Chip(flash);
    const { speaker } = job.wiring;
    this.#job = job;
    this.#chip = chip;
    this.#panel = new Panel(job.glass);
    this.#bus = new Bus(chip, job.wiring, this.#panel);
    this.#buttons = new Buttons(chip, job.presses, job.bounce);
    this.#speaker = job.sound && speaker !== null ? new Speaker(chip, speaker) : null;
    installRom(chip);
    skipPwmEdges(chip);
    attachProbe(chip, {
      tick: (tick) => this.#beginTick(tick),
      frame: (tick) => this.#bus.whenIdle(() => this.#showFrame(tick)),
      heap: (bytes) => {
        this.#heapBytes = bytes;
        this.#ram.heapBytes = Math.max(this.#ram.heapBytes, bytes);
      },
      staticRam: (bytes) => (this.#ram.staticBytes = bytes),
      message: (text, value) => {
        this.#messages.push({ text, value, cycles: chip.mcu.core.cycles, nanos: chip.clock.nanos });
      },
      panic: (message) => this.#end({ reason: 'panic', message }),
      exit: (status) => this.#end({ reason: 'exit', status }),
    });
  }

  /** @param {import('./job.js').Ending} ending */
  #end(ending) {
    this.#ending ??= ending;
    this.#chip.stop();
  }

  /** @param {number} tick */
  #beginTick(tick) {
    this.#closeTick();
    this.#atTickStart = { awakeNanos: this.#chip.awakeNanos, spiBytes: this.#bus.bytes };
    const startNanos = this.#chip.clock.nanos;
    this.#ticks.push({ tick, startNanos, cpuNanos: 0, spiBytes: 0, heapBytes: 0, frame: null });
    this.#buttons.onTick(tick);
  }

  #closeTick() {
    const last = this.#ticks.at(-1);
    if (last) {
      last.cpuNanos = this.#chip.awakeNanos - this.#atTickStart.awakeNanos;
      last.spiBytes = this.#bus.bytes - this.#atTickStart.spiBytes;
      last.heapBytes = this.#heapBytes;
    }
  }

  /** @param {number} tick */
  #showFrame(tick) {
    const record = this.#ticks.findLast((candidate) => candidate.tick === tick);
    if (record) {
      record.frame = { crc: crc32(this.picture()), shownNanos: this.#chip.clock.nanos };
    }
    if (this.#job.ticks !== null && tick + 1 >= this.#job.ticks) {
      this.#end({ reason: 'finished' });
    }
  }

  /** Runs the job to its end, and returns what was measured. */
  run() {
    try {
      this.#runToEnding();
      this.#closeTick();
      if (this.#ending?.reason === 'panic') {
        this.#chip.run(PANIC_SCREEN_SECONDS * NANOS_PER_SECOND);
      }
    } catch (error) {
      if (!(error instanceof Fault)) {
        throw error;
      }
      this.#end({ reason: 'fault', message: error.message });
    }
    return {
      ending: this.#ending,
      ticks: this.#ticks,
      messages: this.#messages,
      warnings: [...this.#bus.warnings],
      spiClockHz: this.#bus.clockHz,
      ram: { ...this.#ram, stackBytes: this.#chip.stackBytes, writtenBytes: this.#chip.writtenRamBytes },
    };
  }

  #runToEnding() {
    if (this.#job.seconds !== null) {
      this.#chip.run(this.#job.seconds * NANOS_PER_SECOND);
      this.#end({ reason: 'finished' });
    }
    const progress = () => this.#ticks.filter((tick) => tick.frame).length + this.#messages.length;
    while (!this.#ending) {
      const before = progress();
      this.#chip.run(SILENCE_SECONDS * NANOS_PER_SECOND);
      if (!this.#ending && progress() === before) {
        throw this.#chip.fault(`no frame was shown for ${SILENCE_SECONDS} s`);
      }
    }
  }

  /** The panel as it looks now. */
  picture() {
    const { backlight } = this.#job.wiring;
    return this.#panel.picture(backlight === null || averageLevel(this.#chip, backlight) > 0);
  }

  flash() {
    return this.#chip.mcu.flash.subarray(0, FLASH_BYTES);
  }

  sound() {
    return this.#speaker?.samples() ?? new Int16Array();
  }
}

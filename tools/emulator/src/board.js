// A whole board: the chip with its panel, buttons and speaker, and the measurements of one run.

import { crc32 } from 'node:zlib';
import { GPIOPinState } from 'rp2040js';
import { Bus } from './bus.js';
import { Buttons } from './buttons.js';
import { Fault, NANOS_PER_SECOND } from './chip.js';
import { Film } from './film.js';
import { Panel } from './panel.js';
import { Viewfinder } from './picture.js';
import { attachProbe } from './probe.js';
import { Profile } from './profile.js';
import { Speaker, averageLevel, skipPwmEdges } from './pwm.js';
import { Refresh } from './refresh.js';
import { installRom } from './rom.js';
import { Xpt2046 } from './xpt2046.js';

/** With no time limit, firmware that reports nothing for this long is taken to have hung. */
const SILENCE_SECONDS = 5;
/** Time for a panic handler to start the panel again and draw its message on a slow bus. */
const PANIC_SCREEN_SECONDS = 1.5;
/** Firmware that names no screen has this one. */
const DEFAULT_SCREEN = { width: 240, height: 320 };

export class Board {
  #job;
  #chip;
  #panel;
  #bus;
  #buttons;
  /** @type {{film: Film, controller: Xpt2046} | null} */
  #touch;
  #speaker;
  #refresh;
  #viewfinder;
  #tornFrames = 0;
  #hasStrayPixels = false;
  #profile;
  #heldTicks = 0;
  /** @type {(tick: number) => void} */
  onTick = () => {};
  /** @type {import('./job.js').Tick[]} */
  #ticks = [];
  /** @type {import('./job.js').Message[]} */
  #messages = [];
  /** @type {import('./job.js').Ending | null} */
  #ending = null;
  #atTickStart = { awakeNanos: 0, misses: 0, busNanos: 0, spiBytes: 0 };
  #ram = { staticBytes: 0, lentBytes: 0, heapBytes: 0 };
  #heapBytes = 0;

  /**
   * @param {import('./job.js').Job} job
   * @param {Uint8Array} flash
   * @param {new (flash: Uint8Array, profile: Profile | null) => import('./chip.js').Chip} Model That of the job's chip.
   */
  constructor(job, flash, Model) {
    this.#profile = job.profile && new Profile(job.profile);
    const chip = new Model(flash, this.#profile);
    const { speaker, sync } = job.wiring;
    this.#job = job;
    this.#chip = chip;
    this.#panel = new Panel(job.glass);
    this.#bus = new Bus(chip, job.wiring, this.#panel);
    this.#buttons = new Buttons(chip, job.presses, job.bounce);
    this.#touch = job.touch && this.#fitTouchScreen(job.touch);
    this.#speaker = job.sound && speaker !== null ? new Speaker(chip, speaker) : null;
    this.#refresh = sync === null ? null : new Refresh(chip, sync, this.#panel, job.glass.memory[1]);
    this.#viewfinder = new Viewfinder(job.glass, DEFAULT_SCREEN);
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
      loan: (bytes) => (this.#ram.lentBytes = Math.max(this.#ram.lentBytes, bytes)),
      held: () => this.#heldTicks++,
      screen: (width, height) => (this.#viewfinder = new Viewfinder(job.glass, { width, height })),
      message: (text, value) => {
        const missCycles = chip.facts.missCycles * chip.cache.misses;
        this.#messages.push({ text, value, cycles: chip.cycles, missCycles, nanos: chip.clock.nanos });
      },
      panic: (message) => this.#end({ reason: 'panic', message }),
      exit: (status) => this.#end({ reason: 'exit', status }),
    });
  }

  /** @param {NonNullable<import('./job.js').Job['touch']>} touch */
  #fitTouchScreen({ wiring, edges }) {
    const { glass, touches } = this.#job;
    const film = new Film(this.#chip.clock, edges, glass, touches, (x, y) => this.#viewfinder.place(x, y));
    const controller = new Xpt2046(this.#chip, wiring, film);
    if (wiring.spi === this.#job.wiring.spi) {
      this.#bus.shareWith(controller, wiring.cs);
    } else {
      controller.useOwnBus(this.#chip.clock);
    }
    return { film, controller };
  }

  /** @param {import('./job.js').Ending} ending */
  #end(ending) {
    this.#ending ??= ending;
    this.#chip.stop();
  }

  /** @param {number} tick */
  #beginTick(tick) {
    this.#closeTick();
    if (this.#ticks.length === 0) {
      this.#profile?.restart();
    }
    const { awakeNanos, cache, clock } = this.#chip;
    this.#atTickStart = { awakeNanos, misses: cache.misses, busNanos: this.#bus.busyNanos, spiBytes: this.#bus.bytes };
    const costs = { cpuNanos: 0, missNanos: 0, busNanos: 0, spiBytes: 0, heapBytes: 0 };
    this.#ticks.push({ tick, startNanos: clock.nanos, ...costs, frame: null });
    this.onTick(tick);
    this.#buttons.onTick(tick);
    this.#touch?.film.onTick(tick);
  }

  #closeTick() {
    const last = this.#ticks.at(-1);
    if (last) {
      last.cpuNanos = this.#chip.awakeNanos - this.#atTickStart.awakeNanos;
      const missCycles = this.#chip.facts.missCycles * (this.#chip.cache.misses - this.#atTickStart.misses);
      last.missNanos = (missCycles * NANOS_PER_SECOND) / this.#chip.mcu.clkSys;
      last.busNanos = this.#bus.busyNanos - this.#atTickStart.busNanos;
      last.spiBytes = this.#bus.bytes - this.#atTickStart.spiBytes;
      last.heapBytes = this.#heapBytes;
    }
  }

  /** @param {number} tick */
  #showFrame(tick) {
    const record = this.#ticks.findLast((candidate) => candidate.tick === tick);
    const glass = this.glass();
    if (record) {
      record.frame = { crc: crc32(this.#viewfinder.crop(glass).pixels), shownNanos: this.#chip.clock.nanos };
    }
    this.#hasStrayPixels ||= this.#viewfinder.hasStrayPixels(glass);
    // The first frame is sent in the dark.
    this.#tornFrames += Number(Boolean(this.#refresh?.hasTorn()) && tick > 0);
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
      // The next update may begin while the last frame is on the bus, and its frame was not dropped.
      ticks: this.#ticks.filter(({ tick, frame }) => frame || tick < (this.#job.ticks ?? Infinity)),
      messages: this.#messages,
      profile: this.#profile?.report() ?? null,
      warnings: [...this.#bus.warnings, ...(this.#touch?.controller.warnings ?? []), ...this.#mismatches()],
      heldTicks: this.#heldTicks,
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

  /** Where the firmware did not do what this board needs. */
  #mismatches() {
    const { wiring, commands, glass } = this.#job;
    const found = [];
    if (!this.#viewfinder.fits) {
      found.push(`the game's screen does not fit the glass of ${glass.width}x${glass.height}`);
    } else if (this.#hasStrayPixels) {
      found.push("the glass shows pixels outside the game's screen: was it built for another size or offset?");
    }
    const astray = this.#job.touches.flatMap(({ at, to }) => [at, to]).filter((at) => !this.#viewfinder.contains(at));
    const { width, height } = this.screen();
    for (const place of new Set(astray.map(String))) {
      found.push(`the touch at ${place} is off the game's screen of ${width}x${height}`);
    }
    if (this.#tornFrames > 0) {
      found.push(`${this.#tornFrames} frames tore: they were not sent between two refreshes of the glass`);
    }
    for (const pin of [...wiring.high, ...wiring.low]) {
      const high = wiring.high.includes(pin);
      if (this.#chip.mcu.gpio[pin].value !== (high ? GPIOPinState.High : GPIOPinState.Low)) {
        found.push(`GPIO ${pin} is not held ${high ? 'high' : 'low'}`);
      }
    }
    for (const [command, bytes] of new Map(commands.map(([first, ...rest]) => [first, rest]))) {
      if (this.#panel.received.get(command)?.join() !== bytes.join()) {
        found.push(`the panel was not sent command 0x${command.toString(16)} as the board file gives it`);
      }
    }
    return found;
  }

  /** The game's screen as the player sees it now. */
  screen() {
    return this.#viewfinder.crop(this.glass());
  }

  /** The whole glass as it looks now. */
  glass() {
    const { backlight } = this.#job.wiring;
    return this.#panel.picture(backlight === null || averageLevel(this.#chip, backlight) > 0);
  }

  flash() {
    return this.#chip.mcu.flash.subarray(0, this.#chip.facts.flashBytes);
  }

  sound() {
    return this.#speaker?.samples() ?? new Int16Array();
  }
}

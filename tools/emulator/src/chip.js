// The RP2040: rp2040js, booted without a ROM and run with its idle time skipped.

import { Simulator } from 'rp2040js';
import { FlashCache, MISS_CYCLES } from './flash-cache.js';

export const FLASH_START = 0x10000000;
export const RAM_START = 0x20000000;
export const NANOS_PER_SECOND = 1e9;

const RAM_BYTES = 264 * 1024;
const BOOT_STAGE_BYTES = 256;
const BOOT_STAGE_ADDRESS = RAM_START + RAM_BYTES - BOOT_STAGE_BYTES;
const SP = 13;

/** Something that would crash or hang a real chip. */
export class Fault extends Error {}

export class Chip {
  #simulator = new Simulator();
  mcu = this.#simulator.rp2040;
  clock = this.#simulator.clock;
  cache = new FlashCache();
  #profile;
  #stackTop;
  #lowestStack;
  #ramAtPowerOn;
  #asleep = false;
  #sleptNanos = 0;
  #stopped = false;
  #deadline = this.clock.createAlarm(() => this.stop());

  /**
   * @param {Uint8Array} flash
   * @param {import('./profile.js').Profile | null} profile
   */
  constructor(flash, profile = null) {
    const { mcu } = this;
    this.#profile = profile;
    mcu.flash.set(flash);
    mcu.logger = this.#logger();
    this.#speedUpRamWrites();
    this.#readThroughCache();

    // Real RAM starts as noise. That also shows afterwards which words were written.
    const ram = new Uint32Array(mcu.sram.buffer);
    ram.set(ram.map((_, i) => Math.imul(i + 1, 0x9e3779b1)));

    // The ROM copies the boot stage to the top of RAM and enters it with no return address.
    mcu.sram.set(flash.subarray(0, BOOT_STAGE_BYTES), BOOT_STAGE_ADDRESS - RAM_START);
    mcu.core.PC = BOOT_STAGE_ADDRESS;
    mcu.core.SP = BOOT_STAGE_ADDRESS;
    mcu.core.LR = 0;
    this.#ramAtPowerOn = ram.slice();
    this.#stackTop = mcu.readUint32(FLASH_START + BOOT_STAGE_BYTES);
    this.#lowestStack = this.#stackTop;
  }

  /** rp2040js logs a bad access and carries on, where the chip would take a hard fault. */
  #logger() {
    /** @type {(source: string, message: string) => void} */
    const failIfFatal = (source, message) => {
      if (source === 'RP2040' || source === 'CortexM0Core') {
        throw this.fault(message);
      }
    };
    /** @type {(source: string, message: string) => void} */
    const noteEvent = (_, message) => {
      // rp2040js only logs this instruction.
      if (message === 'SEV') {
        this.mcu.core.eventRegistered = true;
      }
    };
    return { debug() {}, info: noteEvent, warn: failIfFatal, error: failIfFatal };
  }

  /** Every fetch and load of the processor. DMA and the emulator's own reads leave the cache alone. */
  #readThroughCache() {
    const { mcu, cache } = this;
    mcu.core.readUint8 = (address) => (cache.read(address), mcu.readUint8(address));
    mcu.core.readUint16 = (address) => (cache.read(address), mcu.readUint16(address));
    mcu.core.readUint32 = (address) => (cache.read(address), mcu.readUint32(address));
  }

  /** rp2040js searches its peripherals on every word written, and most words go to RAM. */
  #speedUpRamWrites() {
    const { mcu } = this;
    const ram = new Uint32Array(mcu.sram.buffer);
    mcu.core.writeUint32 = (address, value) => {
      const offset = (address - RAM_START) >>> 0;
      if (address & 3) {
        throw this.fault(`unaligned write to ${hex(address)}`);
      } else if (offset < RAM_BYTES) {
        ram[offset >>> 2] = value;
      } else {
        mcu.writeUint32(address, value);
      }
    };
  }

  /** @param {string} what */
  fault(what) {
    return new Fault(`${what} (program counter ${hex(this.mcu.core.PC)})`);
  }

  /**
   * Calls `listener` after each write to a peripheral.
   * @param {number} base The peripheral's address.
   * @param {(offset: number, value: number) => void} listener
   */
  watchWrites(base, listener) {
    const peripheral = this.mcu.findPeripheral(base);
    const write = peripheral.writeUint32.bind(peripheral);
    peripheral.writeUint32 = (offset, value) => {
      write(offset, value);
      listener(offset, value >>> 0);
    };
  }

  /**
   * Runs until that much emulated time has passed or `stop` is called.
   * @param {number} nanos
   */
  run(nanos) {
    this.#stopped = false;
    this.#deadline.schedule(nanos);
    while (!this.#stopped) {
      if (this.#asleep) {
        this.#sleep();
      } else {
        this.#execute();
      }
    }
  }

  stop() {
    this.#stopped = true;
  }

  #execute() {
    const { core } = this.mcu;
    const { registers } = core;
    const profile = this.#profile;
    while (!core.waiting && !this.#stopped) {
      if (profile) {
        this.#profileStep(profile);
      } else {
        this.#step(this.cache.misses);
      }
      if (registers[SP] < this.#lowestStack && core.VTOR !== 0) {
        this.#lowestStack = registers[SP];
      }
    }
    // Waking is done here, because rp2040js would enter a handler even with interrupts masked.
    this.#asleep = core.waiting;
    core.waiting = false;
  }

  /** @param {number} misses Those that have been paid for. */
  #step(misses) {
    const { mcu, cache } = this;
    const cycles = mcu.core.executeInstruction() + MISS_CYCLES * (cache.misses - misses);
    this.clock.tick(cycles * (NANOS_PER_SECOND / mcu.clkSys));
  }

  /** @param {import('./profile.js').Profile} profile */
  #profileStep(profile) {
    const { mcu, cache, clock, cycles } = this;
    const { core } = mcu;
    const { misses } = cache;
    const { nanos } = clock;
    // rp2040js enters a handler as part of the next instruction, whose address would then be unknown.
    if (core.interruptsUpdated) {
      core.checkForInterrupts();
    }
    const address = core.PC & ~1;
    profile.enter(address, core);
    this.#step(misses);
    profile.count(address, this.cycles - cycles, cache.misses - misses, clock.nanos - nanos);
  }

  #sleep() {
    const { core } = this.mcu;
    if (core.pendingInterrupts & core.enabledInterrupts || core.pendingSystick) {
      this.#asleep = false;
      return;
    }
    const nanos = this.clock.nanosToNextAlarm;
    this.#sleptNanos += nanos;
    this.#profile?.countSleep(nanos);
    this.clock.tick(nanos);
  }

  /** Cycles spent awake since power-on, with those lost to the cache's misses. */
  get cycles() {
    return this.mcu.core.cycles + MISS_CYCLES * this.cache.misses;
  }

  /** Time since power-on that the processor has not spent asleep. */
  get awakeNanos() {
    return this.clock.nanos - this.#sleptNanos;
  }

  /** The deepest that the stack has been. */
  get stackBytes() {
    return this.#stackTop - this.#lowestStack;
  }

  /** How much RAM differs from power-on: a measure of use that takes nothing on trust. */
  get writtenRamBytes() {
    const ram = new Uint32Array(this.mcu.sram.buffer);
    return 4 * ram.filter((word, i) => word !== this.#ramAtPowerOn[i]).length;
  }
}

/** @param {number} address */
export function hex(address) {
  return `0x${(address >>> 0).toString(16).padStart(8, '0')}`;
}

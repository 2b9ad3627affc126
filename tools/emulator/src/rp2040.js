// The RP2040, in rp2040js.

import { Simulator } from 'rp2040js';
import { Chip, FLASH_START, RAM_START, hex } from './chip.js';
import { installGuard } from './guard.js';

const RAM_BYTES = 264 * 1024;
const OFFSET = 0xffffff;
const BOOT_STAGE_BYTES = 256;
const BOOT_STAGE_ADDRESS = RAM_START + RAM_BYTES - BOOT_STAGE_BYTES;

/** @type {import('./chip.js').Facts} */
const FACTS = {
  flashBytes: 2 * 1024 * 1024,
  // 28 QSPI clocks, at the boot stage's divider of 2.
  missCycles: 56,
  bases: { spi: [0x4003c000, 0x40040000], pwm: 0x40050000, watchdog: 0x40058000 },
  dmaBits: { unusual: (1 << 5) | (0xf << 6) | (1 << 23), swapBytes: 1 << 22 },
  romLookUp: { pointer: 0x18, codeRegister: 1 },
};

export class Rp2040 extends Chip {
  /**
   * @param {Uint8Array} flash
   * @param {import('./profile.js').Profile | null} profile
   */
  constructor(flash, profile = null) {
    const mcu = new Simulator().rp2040;
    super(FACTS, mcu, describe(mcu.core), profile);
    /** The same object, with all that rp2040js has. */
    this.mcu = mcu;
    mcu.flash.set(flash);
    mcu.logger = this.#logger();
    mcu.onBreak = () => this.onBreak();
    this.#speedUpRamWrites();
    this.#readThroughCache();
    installGuard(this);

    // The ROM copies the boot stage to the top of RAM and enters it with no return address.
    mcu.sram.set(flash.subarray(0, BOOT_STAGE_BYTES), BOOT_STAGE_ADDRESS - RAM_START);
    mcu.core.PC = BOOT_STAGE_ADDRESS;
    mcu.core.SP = BOOT_STAGE_ADDRESS;
    mcu.core.LR = 0;
    this.handOver(mcu.readUint32(FLASH_START + BOOT_STAGE_BYTES));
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
    // An array's bounds are quicker to check than rp2040js's memory map.
    const [ram16, ram32] = [new Uint16Array(mcu.sram.buffer), new Uint32Array(mcu.sram.buffer)];
    const { flash16 } = mcu;
    mcu.core.readUint16 = (address) => {
      const kind = address & 0xff000001;
      if (kind === FLASH_START) {
        cache.read(address);
        return flash16[(address & OFFSET) >> 1];
      }
      const isInRam = kind === RAM_START && (address & OFFSET) < RAM_BYTES;
      return isInRam ? ram16[(address & OFFSET) >> 1] : (cache.read(address), mcu.readUint16(address));
    };
    mcu.core.readUint32 = (address) => {
      const isInRam = (address & 0xff000003) === RAM_START && (address & OFFSET) < RAM_BYTES;
      return isInRam ? ram32[(address & OFFSET) >> 2] : (cache.read(address), mcu.readUint32(address));
    };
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
}

/**
 * @param {import('rp2040js').RP2040['core']} core
 * @returns {import('./chip.js').Processor}
 */
function describe(core) {
  return {
    core,
    registers: core.registers,
    exception: () => core.IPSR,
    hasInterruptsOn: () => !core.PM && core.enabledInterrupts !== 0,
    hasInterruptWaiting: () => (core.pendingInterrupts & core.enabledInterrupts) !== 0 || core.pendingSystick,
    // rp2040js enters a handler as part of the next instruction.
    settle: () => void (core.interruptsUpdated && core.checkForInterrupts()),
    // The guard is in the memory map.
    checkStack() {},
  };
}

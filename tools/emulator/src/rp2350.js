// The RP2350's first Cortex-M33, in rp2350js. That comes with a boot ROM, which is not used.

import { RP2350 } from 'rp2350js';
import { Chip, FLASH_START, PC, RAM_START, SP } from './chip.js';
import { installClocks } from './rp2350-clocks.js';
import { correctInstructions } from './rp2350-instructions.js';
import { installPins } from './rp2350-pins.js';

const RAM_BYTES = 520 * 1024;
/** The ROM leaves a function here that maps the flash again after a write. */
const BOOT_RAM = 0x400e0000;
const RETURN = 0x4770;
const HARD_FAULT = 3;
const EXCEPTION_NUMBER = 0x1ff;
const STACK_OVERFLOW = 1 << 20;
const [SYS_TICK, SYS_TICK_RELOAD, SYS_TICK_COUNT] = [0xe010, 0xe014, 0xe018];
const PRIORITIES = 0xe400;
const COPROCESSOR_ACCESS = 0xed88;
const FLOATING_POINT_UNIT = 0xf << 20;
/** rp2350js throws these, where the chip would take a hard fault. */
const FATAL = /^(?:RP2350 )?(.*(?:invalid memory address|unaligned word|Unimplemented Thumb).*?)(?: at PC=.*)?$/;

/** @type {import('./chip.js').Facts} */
const FACTS = {
  flashBytes: 4 * 1024 * 1024,
  // The ROM has the flash read by the command EBh, which takes 36 QSPI clocks, at a divider of 3.
  missCycles: 108,
  bases: { spi: [0x40080000, 0x40088000], pwm: 0x400a8000, watchdog: 0x400d8000 },
  dmaBits: { unusual: (7 << 5) | (0xf << 8) | (1 << 25), swapBytes: 1 << 24 },
  romLookUp: { pointer: 0x16, codeRegister: 0 },
};

/** @typedef {import('rp2350js').CortexM33Core} Core */

export class Rp2350 extends Chip {
  /**
   * @param {Uint8Array} flash With a block that the ROM would start, which `pocket emulate` has checked.
   * @param {import('./profile.js').Profile | null} profile
   */
  constructor(flash, profile = null) {
    const mcu = new RP2350({ coreArch: 'arm' });
    const core = mcu.armCore0;
    super(FACTS, /** @type {import('./chip.js').Mcu} */ (/** @type {unknown} */ (mcu)), describe(core), profile);
    mcu.flash.set(flash);
    mcu.bootrom.fill(0);
    mcu.writeUint32(BOOT_RAM, RETURN);
    mcu.logger = { debug() {}, info() {}, warn() {}, error() {} };
    core.onBreak = () => this.onBreak();
    this.#connectMemory(mcu);
    this.#refuseFloatingPoint(mcu);
    this.#keepConditionsOverReturns(core);
    this.#correctSystemRegisters(mcu);
    const { flash16, sram16 } = mcu;
    correctInstructions(core, (at) => (at < RAM_START ? flash16[(at - FLASH_START) >> 1] : sram16[(at - RAM_START) >> 1]));
    installClocks(mcu, (what) => this.fault(what));
    installPins(mcu);

    core.ppb().vtor = FLASH_START;
    core.reset();
    this.handOver(core.regs.sp);
  }

  /** @param {number} nanos */
  run(nanos) {
    try {
      super.run(nanos);
    } catch (error) {
      const cause = error instanceof Error && FATAL.exec(error.message);
      throw cause ? this.fault(cause[1]) : error;
    }
  }

  /**
   * The processor's own way to memory, which goes through the cache and is quick for RAM.
   * @param {RP2350} mcu
   */
  #connectMemory(mcu) {
    const { cache } = this;
    const { sram16, sram32, flash16 } = mcu;
    /** @type {Partial<RP2350>} */
    const memory = {
      ppb: mcu.ppb,
      logger: mcu.logger,
      onTrace() {},
      readUint8: (address) => (cache.read(address), mcu.readUint8(address)),
      readUint16: (address) => {
        if ((address - RAM_START) >>> 0 < RAM_BYTES) {
          return sram16[(address - RAM_START) >>> 1];
        }
        cache.read(address);
        return flash16[(address - FLASH_START) >>> 1] ?? mcu.readUint16(address);
      },
      readUint32: (address) => (cache.read(address), mcu.readUint32(address)),
      writeUint8: (address, value) => mcu.writeUint8(address, value),
      writeUint16: (address, value) => mcu.writeUint16(address, value),
      writeUint32: (address, value) => {
        if ((address - RAM_START) >>> 0 < RAM_BYTES && !(address & 3)) {
          sram32[(address - RAM_START) >>> 2] = value;
        } else {
          mcu.writeUint32(address, value);
        }
      },
    };
    Object.assign(mcu.armCore0, { chip: memory });
  }

  /**
   * rp2350js gives wrong results for some of the unit's instructions. While it is off they all fault, as on the chip.
   * @param {RP2350} mcu
   */
  #refuseFloatingPoint(mcu) {
    const system = /** @type {import('rp2350js').RPPPB2350} */ (mcu.ppb);
    const write = system.writeUint32ViaCore.bind(system);
    system.writeUint32ViaCore = (offset, value, core) => {
      if (offset === COPROCESSOR_ACCESS && value & FLOATING_POINT_UNIT) {
        throw this.fault('the floating-point unit is not emulated: build for thumbv8m.main-none-eabi');
      }
      write(offset, value, core);
    };
  }

  /**
   * rp2350js has the system timer's registers 16 bytes too high, and the interrupts' priorities 256. It also makes the
   * timer's period a clock short, and lets a cleared count go all the way round.
   * @param {RP2350} mcu
   */
  #correctSystemRegisters(mcu) {
    const system = /** @type {import('rp2350js').RPPPB2350} */ (mcu.ppb);
    const [read, write] = [system.readUint32ViaCore.bind(system), system.writeUint32ViaCore.bind(system)];
    /** @type {(offset: number) => number} */
    const moved = (offset) => offset + (offset >> 4 === SYS_TICK >> 4 ? 16 : 0) + (offset >> 6 === PRIORITIES >> 6 ? 256 : 0);
    system.readUint32ViaCore = (offset, core) => read(moved(offset), core) - Number(offset === SYS_TICK_RELOAD);
    system.writeUint32ViaCore = (offset, value, core) => {
      write(moved(offset), value + Number(offset === SYS_TICK_RELOAD), core);
      if (offset === SYS_TICK_COUNT) {
        const { systickTimer, systickReload } = mcu.armCore0.ppb();
        systickTimer.set(systickReload);
      }
    };
  }

  /**
   * If a handler returns from within an IT block, rp2350js also steps the block of the code that it returns to.
   * @param {Core} core
   */
  #keepConditionsOverReturns(core) {
    let conditions = 0;
    // An alarm rings between instructions.
    const restore = this.clock.createAlarm(() => (core.regs.itState = conditions));
    const leave = core.exceptionReturn.bind(core);
    core.exceptionReturn = (kind) => {
      leave(kind);
      conditions = core.regs.itState;
      if (conditions !== 0) {
        restore.schedule(0);
      }
    };
  }
}

/**
 * @param {Core} core
 * @returns {import('./chip.js').Processor}
 */
function describe(core) {
  const { regs } = core;
  const system = core.ppb();
  const { nvicEnabled, nvicPending } = system;
  let stackLimit = 0;
  return {
    core,
    registers: regs.r,
    exception: () => regs.ipsr,
    hasInterruptsOn: () => !regs.primask && nvicEnabled.some(Boolean),
    hasInterruptWaiting: () => system.pendingSystick || nvicEnabled.some((bits, word) => bits & nvicPending[word]),
    // Entering a handler is a step of its own.
    settle() {},
    // The chip stops at the stack's limit, and enters the hard fault's handler with nothing pushed.
    checkStack() {
      // rp2350js heeds the limit only on entering a handler, which it then never does. So it is taken away.
      stackLimit = regs.msplim || stackLimit;
      regs.msplim = 0;
      if (regs.r[SP] < stackLimit) {
        system.cfsr |= STACK_OVERFLOW;
        regs.r[SP] = stackLimit;
        regs.r[PC] = core.chip.readUint32(system.vtor + 4 * HARD_FAULT) & ~1;
        regs.xpsr = (regs.xpsr & ~EXCEPTION_NUMBER) | HARD_FAULT;
        regs.itState = 0;
      }
    },
  };
}

// Stand-ins for the boot ROM's table look-up and flash calls. None of the ROM's code is here:
// each entry point is a breakpoint that this file serves, followed by a return.

import { FLASH_START, RAM_START, hex } from './chip.js';

export const FLASH_BYTES = 2 * 1024 * 1024;
export const LOOKUP_POINTER = 0x18;

const SECTOR_BYTES = 4096;
const PAGE_BYTES = 256;
/** Typical times of the Pico's W25Q16JV. */
const SECTOR_ERASE_NANOS = 45e6;
const PAGE_PROGRAM_NANOS = 0.4e6;

const FIRST_ENTRY = 0x100;
const ENTRY_BYTES = 4;
const BREAKPOINT = 0xbe00;
const RETURN = 0x4770;
const DMA_READ_ADDRESS = 0x00;

/** The look-up, then the flash calls by their two-letter codes. */
const ENTRIES = ['look-up', 'IF', 'EX', 'RE', 'RP', 'FC', 'CX'];

/** @param {import('./chip.js').Chip} chip */
export function installRom(chip) {
  const { mcu } = chip;
  const rom = new Uint16Array(mcu.bootrom.buffer);
  rom[LOOKUP_POINTER / 2] = entryPoint(0);
  ENTRIES.forEach((_, index) => rom.set([BREAKPOINT, RETURN], entryPoint(index) >> 1));

  mcu.onBreak = () => {
    const [first, second, third] = mcu.core.registers;
    const entry = ENTRIES[Math.floor((mcu.core.PC - FIRST_ENTRY) / ENTRY_BYTES)];
    switch (entry) {
      case 'look-up':
        mcu.core.registers[0] = lookUp(chip, second);
        break;
      case 'RE':
        erase(chip, first, second);
        break;
      case 'RP':
        program(chip, first, second, third);
        break;
      case 'EX':
        checkFlashIsUnused(chip);
        break;
      case 'FC':
        chip.cache.flush();
        break;
      case undefined:
        throw chip.fault('breakpoint or undefined instruction');
    }
  };
}

/** @param {number} index */
function entryPoint(index) {
  return (FIRST_ENTRY + index * ENTRY_BYTES) | 1;
}

/**
 * @param {import('./chip.js').Chip} chip
 * @param {number} code
 */
function lookUp(chip, code) {
  const name = String.fromCharCode(code & 0xff, (code >> 8) & 0xff);
  const index = ENTRIES.indexOf(name);
  if (index < 0) {
    throw chip.fault(`the firmware wants boot ROM function "${name}", and only the flash calls are emulated`);
  }
  return entryPoint(index);
}

/**
 * @param {import('./chip.js').Chip} chip
 * @param {number} offset
 * @param {number} bytes
 */
function erase(chip, offset, bytes) {
  checkRange(chip, offset, bytes, SECTOR_BYTES);
  chip.mcu.flash.fill(0xff, offset, offset + bytes);
  chip.clock.tick((bytes / SECTOR_BYTES) * SECTOR_ERASE_NANOS);
}

/**
 * @param {import('./chip.js').Chip} chip
 * @param {number} offset
 * @param {number} source
 * @param {number} bytes
 */
function program(chip, offset, source, bytes) {
  checkRange(chip, offset, bytes, PAGE_BYTES);
  if (isInFlash(source)) {
    throw chip.fault('flash was programmed from data that is itself in flash');
  }
  for (let i = 0; i < bytes; i++) {
    // Programming can only clear bits.
    chip.mcu.flash[offset + i] &= chip.mcu.readUint8(source + i);
  }
  chip.clock.tick((bytes / PAGE_BYTES) * PAGE_PROGRAM_NANOS);
}

/**
 * @param {import('./chip.js').Chip} chip
 * @param {number} offset
 * @param {number} bytes
 * @param {number} unit
 */
function checkRange(chip, offset, bytes, unit) {
  checkFlashIsUnused(chip);
  if (offset % unit !== 0 || bytes % unit !== 0 || offset + bytes > FLASH_BYTES) {
    throw chip.fault(`${bytes} bytes at ${hex(offset)} are not whole ${unit}-byte units of the flash`);
  }
}

/** @param {import('./chip.js').Chip} chip */
function checkFlashIsUnused(chip) {
  const { core, dma } = chip.mcu;
  if (isInFlash(core.LR)) {
    throw chip.fault('flash was written by code that runs from flash');
  }
  if (!core.PM && core.enabledInterrupts) {
    throw chip.fault('flash was written with interrupts on');
  }
  if (dma.channels.some((channel) => channel.active && isInFlash(channel.readUint32(DMA_READ_ADDRESS)))) {
    throw chip.fault('flash was written while DMA was reading it');
  }
}

/** @param {number} address */
function isInFlash(address) {
  return address >= FLASH_START && address < RAM_START;
}

import assert from 'node:assert/strict';
import test from 'node:test';
import { Board } from '../src/board.js';
import { FLASH_START, RAM_START } from '../src/chip.js';
import { installRom } from '../src/rom.js';
import { Rp2040 } from '../src/rp2040.js';
import { PLAIN_GLASS, Thumb, WIRING, flashWith, sleepingChip } from './support.js';

const JOB = {
  chip: /** @type {const} */ ('rp2040'),
  wiring: WIRING,
  glass: PLAIN_GLASS,
  commands: [],
  presses: [],
  touch: null,
  touches: [],
  bounce: false,
  ticks: 1,
  seconds: null,
  sound: false,
  profile: null,
};

/**
 * Looks a ROM function up and calls it, as if from code at `caller`.
 * @type {(chip: Rp2040, name: string, args: number[], caller?: number) => void}
 */
function callRom(chip, name, args, caller = RAM_START) {
  const { core } = chip.mcu;
  /** @type {(address: number, registers: number[]) => void} */
  const enter = (address, registers) => {
    core.registers.set(registers);
    core.LR = caller | 1;
    core.PC = address & ~1;
    core.executeInstruction();
    core.executeInstruction();
    assert.equal(core.PC, caller);
  };
  enter(chip.mcu.readUint16(chip.facts.romLookUp.pointer), [0, name.charCodeAt(0) | (name.charCodeAt(1) << 8)]);
  enter(core.registers[0], args);
}

test('programming clears bits and erasing sets them', () => {
  const chip = sleepingChip();
  installRom(chip);
  for (const byte of [0x3c, 0x0f]) {
    chip.mcu.sram.fill(byte, 0, 256);
    callRom(chip, 'RP', [4096, RAM_START, 256]);
  }
  assert.deepEqual([...chip.mcu.flash.subarray(4096 + 255, 4096 + 257)], [0x0c, 0xff]);
  callRom(chip, 'RE', [4096, 4096]);
  assert.equal(chip.mcu.flash[4096], 0xff);
  assert.equal(chip.awakeNanos, 45.8e6);
});

test('the call that ends a write empties the cache', () => {
  const chip = sleepingChip();
  installRom(chip);
  const readTwice = () => [0, 4].forEach((offset) => chip.mcu.core.readUint32(FLASH_START + offset));
  readTwice();
  callRom(chip, 'FC', []);
  readTwice();
  assert.equal(chip.cache.misses, 2);
});

test('flash calls that would crash a chip are faults', () => {
  const chip = sleepingChip();
  installRom(chip);
  assert.throws(() => callRom(chip, 'RE', [100, 4096]), /not whole 4096-byte units/);
  assert.throws(() => callRom(chip, 'RE', [0, 4096], FLASH_START), /runs from flash/);
  assert.throws(() => callRom(chip, 'RP', [0, FLASH_START, 256]), /itself in flash/);
  assert.throws(() => callRom(chip, 'MC', []), /function "MC"/);
  chip.mcu.core.enabledInterrupts = 1;
  assert.throws(() => callRom(chip, 'EX', []), /interrupts on/);
});

test('a masked interrupt ends sleep without running its handler', () => {
  const chip = new Rp2040(flashWith([Thumb.MASK_INTERRUPTS, Thumb.SLEEP, Thumb.STAY]));
  chip.mcu.core.enabledInterrupts = 1;
  chip.clock.createAlarm(() => chip.mcu.setInterrupt(0, true)).schedule(3e6);
  chip.run(4e6);
  assert.equal(chip.mcu.core.IPSR, 0);
  assert.equal(Math.round(chip.awakeNanos / 1e3), 1000);
});

test('firmware that hangs or crashes ends the run with the cause', () => {
  /** @param {number[]} instructions */
  const ending = (instructions) => JSON.stringify(new Board(JOB, flashWith(instructions), Rp2040).run().ending);
  const [setR0ToOne, storeAtR0, undefinedInstruction] = [0x2001, 0x6000, 0xde00];
  assert.match(ending([Thumb.SLEEP, Thumb.BACK_ONE]), /no frame was shown/);
  assert.match(ending([setR0ToOne, storeAtR0]), /unaligned write/);
  assert.match(ending([undefinedInstruction]), /undefined instruction/);
});

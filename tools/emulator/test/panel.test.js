import assert from 'node:assert/strict';
import test from 'node:test';
import { Command, HEIGHT, Madctl, Panel, WIDTH } from '../src/panel.js';
import { PLAIN_GLASS } from './support.js';

const RED = 0xf800;

/** @type {(panel: Panel, command: number, ...data: number[]) => void} */
function send(panel, command, ...data) {
  panel.command(command);
  data.forEach((byte) => panel.data(byte));
}

/** A started panel, with one red pixel sent to column 2 of row 1. */
function withRedPixel(glass = PLAIN_GLASS, madctl = 0) {
  const panel = new Panel(glass);
  send(panel, Command.SLEEP_OUT);
  send(panel, Command.DISPLAY_ON);
  send(panel, Command.PIXEL_FORMAT, 0x55);
  send(panel, Command.MADCTL, madctl);
  send(panel, Command.COLUMNS, 0, 2, 0, 3);
  send(panel, Command.ROWS, 0, 1, 0, 2);
  send(panel, Command.WRITE, 0xf8, 0x00);
  return panel;
}

/** @type {(panel: Panel, x: number, y: number) => number} */
const seen = (panel, x, y) => panel.picture(true)[y * WIDTH + x];

test('pixels fill the window row by row, continue, and wrap to its start', () => {
  const panel = withRedPixel();
  send(panel, Command.WRITE_CONTINUE, 0, 2, 0, 3, 0, 4);
  assert.deepEqual(
    [seen(panel, 2, 1), seen(panel, 3, 1), seen(panel, 2, 2), seen(panel, 3, 2)],
    [RED, 2, 3, 4],
  );
  panel.data(0);
  panel.data(5);
  assert.equal(seen(panel, 2, 1), 5);
});

test('MADCTL turns and mirrors the addresses', () => {
  assert.equal(seen(withRedPixel(PLAIN_GLASS, Madctl.FLIP_X), WIDTH - 3, 1), RED);
  assert.equal(seen(withRedPixel(PLAIN_GLASS, Madctl.FLIP_Y), 2, HEIGHT - 2), RED);
  assert.equal(seen(withRedPixel(PLAIN_GLASS, Madctl.SWAP_XY | Madctl.FLIP_X), WIDTH - 2, 2), RED);
});

test('each quirk of the glass shows until its setting makes up for it', () => {
  /** @type {[keyof typeof PLAIN_GLASS, number, [number, number, number]][]} */
  const quirks = [
    ['upsideDown', Madctl.FLIP_X | Madctl.FLIP_Y, [WIDTH - 3, HEIGHT - 2, RED]],
    ['mirrored', Madctl.FLIP_X, [WIDTH - 3, 1, RED]],
    ['bgr', Madctl.BGR, [2, 1, 0x001f]],
  ];
  for (const [quirk, cure, [x, y, color]] of quirks) {
    const glass = { ...PLAIN_GLASS, [quirk]: true };
    assert.equal(seen(withRedPixel(glass), x, y), color, quirk);
    assert.equal(seen(withRedPixel(glass, cure), 2, 1), RED, quirk);
  }
  const panel = withRedPixel({ ...PLAIN_GLASS, inverted: true });
  assert.equal(seen(panel, 2, 1), 0x07ff);
  send(panel, Command.INVERSION_ON);
  assert.equal(seen(panel, 2, 1), RED);
});

test('18-bit pixels take three bytes', () => {
  const panel = withRedPixel();
  send(panel, Command.PIXEL_FORMAT, 0x66);
  send(panel, Command.WRITE, 0x00, 0xfc, 0x08);
  assert.equal(seen(panel, 2, 1), 0x07e1);
});

test('the screen is dark when asleep, off, reset or unlit', () => {
  for (const command of [Command.SLEEP_IN, Command.DISPLAY_OFF, Command.SOFT_RESET]) {
    const panel = withRedPixel();
    send(panel, command);
    assert.ok(panel.picture(true).every((pixel) => pixel === 0));
  }
  assert.ok(
    withRedPixel()
      .picture(false)
      .every((pixel) => pixel === 0),
  );
});

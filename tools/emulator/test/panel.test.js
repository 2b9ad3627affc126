import assert from 'node:assert/strict';
import test from 'node:test';
import { Command, Madctl, Panel } from '../src/panel.js';
import { Viewfinder } from '../src/picture.js';
import { PLAIN_GLASS } from './support.js';

const RED = 0xf800;
const { width: WIDTH, height: HEIGHT } = PLAIN_GLASS;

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
const seen = (panel, x, y) => panel.picture(true).pixels[y * panel.picture(true).width + x];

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
  /** @type {[Partial<typeof PLAIN_GLASS>, number, [number, number, number]][]} */
  const quirks = [
    [{ quarterTurns: 2 }, Madctl.FLIP_X | Madctl.FLIP_Y, [WIDTH - 3, HEIGHT - 2, RED]],
    [{ mirrored: true }, Madctl.FLIP_X, [WIDTH - 3, 1, RED]],
    [{ bgr: true }, Madctl.BGR, [2, 1, 0x001f]],
  ];
  for (const [quirk, cure, [x, y, color]] of quirks) {
    const glass = { ...PLAIN_GLASS, ...quirk };
    assert.equal(seen(withRedPixel(glass), x, y), color);
    assert.equal(seen(withRedPixel(glass, cure), 2, 1), RED);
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
    assert.ok(panel.picture(true).pixels.every((pixel) => pixel === 0));
  }
  assert.ok(
    withRedPixel()
      .picture(false)
      .pixels.every((pixel) => pixel === 0),
  );
});

test('a sideways glass is upright under the MADCTL that its makers send', () => {
  const sideways = { ...PLAIN_GLASS, width: 320, height: 240 };
  assert.equal(seen(withRedPixel({ ...sideways, quarterTurns: 1 }, 0x60), 2, 1), RED);
  assert.equal(seen(withRedPixel({ ...sideways, quarterTurns: 3 }, 0xa0), 2, 1), RED);
  assert.equal(seen(withRedPixel({ ...sideways, quarterTurns: 3 }, 0x60), 317, 238), RED);
});

test('a glass shows only its part of memory, and a reversed axis counts from the end of memory', () => {
  /** @type {typeof PLAIN_GLASS} */
  const greenTab = { ...PLAIN_GLASS, width: 128, height: 160, memory: [132, 162], offset: [2, 1] };
  assert.equal(seen(withRedPixel(greenTab), 0, 0), RED);
  assert.equal(seen(withRedPixel({ ...greenTab, quarterTurns: 2 }, 0xc0), 0, 0), RED);
  // Upside down, a square glass begins at row 80.
  const square = withRedPixel({ ...PLAIN_GLASS, height: 240, quarterTurns: 2 }, 0xc0);
  assert.notEqual(seen(square, 2, 1), RED);
  send(square, Command.ROWS, 0, 81, 0, 81);
  send(square, Command.WRITE, 0xf8, 0x00);
  assert.equal(seen(square, 2, 1), RED);
});

test("the game's screen is found centred, doubled or turned", () => {
  /** @type {(width: number, height: number, pixels: number[]) => import('../src/picture.js').Picture} */
  const picture = (width, height, pixels) => ({ width, height, pixels: Uint16Array.from(pixels) });
  const screen = picture(2, 1, [1, 2]);
  for (const glass of [
    picture(5, 1, [0, 1, 2, 0, 0]),
    picture(5, 2, [1, 1, 2, 2, 0, 1, 1, 2, 2, 0]),
    picture(1, 4, [0, 1, 2, 0]),
  ]) {
    const viewfinder = new Viewfinder(glass, screen);
    assert.deepEqual([viewfinder.crop(glass), viewfinder.hasStrayPixels(glass)], [screen, false]);
    glass.pixels[3] = 9;
    assert.ok(viewfinder.hasStrayPixels(glass));
  }
});

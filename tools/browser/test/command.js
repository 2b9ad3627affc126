import assert from 'node:assert/strict';
import { existsSync, readFileSync } from 'node:fs';
import { join } from 'node:path';
import { test } from 'node:test';

import { FOLDER, pocket } from '../src/harness.js';
import {
  SITE,
  click,
  desktopFrames,
  launcher,
  onDisk,
  pageTest,
  press,
  ticks,
  trial,
  trialProject,
  until,
  untilText,
  write,
} from './support.js';

function refuses(words, cwd, status, message, variables = {}) {
  const output = words.includes('--output') ? [] : ['--output', 'refused.html'];
  assert.throws(
    () => pocket(['web', ...words, ...output], cwd, variables),
    (error) => (assert.match(error.stderr, message), error.status === status),
  );
  assert.ok(!existsSync(join(cwd, 'refused.html')));
}

test('options that do not go together are refused before a build', () => {
  const text = 'pocket-replay 1\ngame bricks\nseed 2\n';
  const replay = write('bricks.replay', text);
  const noCargo = { PATH: '' };
  refuses(['--game', 'asteroids', '--replay', replay], FOLDER, 1, /a replay of bricks, not of asteroids/, noCargo);
  refuses(['--replay', replay, '--seed', '3'], FOLDER, 2, /--seed 3 differs/, noCargo);
  refuses(['--replay', replay, '--output', replay], FOLDER, 2, /given to two options/, noCargo);
  refuses(['--game', 'bricks', '--levels', '.'], FOLDER, 2, /--levels is for Bust This/, noCargo);
  refuses(['--screen', '96x64'], FOLDER, 2, /does not suit Launcher/, noCargo);
  refuses([], FOLDER, 1, /needs Rust/, noCargo);
  assert.equal(readFileSync(replay, 'utf8'), text);
});

test('a missing target is named with its command', () => {
  const variables = { CARGO_TARGET_WASM32_UNKNOWN_UNKNOWN_RUSTFLAGS: `--sysroot=${FOLDER}` };
  refuses(['--game', 'asteroids'], FOLDER, 1, /rustup target add wasm32-unknown-unknown/, variables);
});

test("a project's own game's limits hold", () => {
  refuses(['--screen', '96x64'], trialProject(), 2, /has a screen of 97x65 to 480x320/);
  refuses(['--replay', write('other.replay', 'pocket-replay 1\ngame x\n')], trialProject(), 1, /not of old-game/);
  refuses(['--output', 'src/lib.rs'], trialProject(), 1, /the game is made from this file/);
});

pageTest("a game's title stays text", {}, async (open) => {
  const title = `</title></script><img src=x onerror="document.title='run'"> {{program}} &amp; é <!--`;
  const page = await open(onDisk(trial()));
  assert.deepEqual([await page.title(), await page.textContent('h1')], [title, title]);
  assert.equal(await page.locator('img').count(), 0);
});

pageTest('--demo, --seed, --level and --screen give the frames of the desktop, until Home', {}, async (open) => {
  const words = ['--demo', '--seed', '18446744073709551615', '--level', '3', '--screen', '320x240'];
  const page = await open(onDisk(launcher(...words)));
  assert.deepEqual(await ticks(page, 200), desktopFrames('launcher', ...words, '--ticks', '200'));
  await press(page, 'Escape');
  await page.waitForSelector('#status:empty', { state: 'attached' });
});

pageTest('it plays in a sandboxed frame, which can have its replay as text', {}, async (open) => {
  const frame = `<iframe sandbox=allow-scripts allow="gamepad 'none'" src=${trial()} width=640 height=480></iframe>`;
  write('jam.html', `<link rel=icon href=data:,>${frame}`);
  const page = await open(`${SITE}/jam.html`);
  const game = page.frames()[1];
  await untilText(game, '#notice', 'storage is blocked');
  // The frame is in a process of its own, which hears of events in its own time.
  await game.evaluate(() => ['click', 'keyup'].forEach((type) => addEventListener(type, () => (window.last = type))));
  await click(page, 'iframe');
  await until(game, () => window.last === 'click' && document.hasFocus());
  await press(page, 'KeyZ');
  await until(game, () => window.last === 'keyup');
  await ticks(game, 1);
  await game.locator('#download').dispatchEvent('click');
  await game.getByText('Show as text').dispatchEvent('click');
  assert.match(await game.inputValue('textarea'), /^pocket-replay 1\n[^]*\n0 \+pen@\d+,\d+ -pen \+a -a\n$/);
});

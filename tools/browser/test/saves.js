import assert from 'node:assert/strict';

import { SITE, downloaded, leave, onDisk, pageTest, press, ready, ticks, trial, until, untilText } from './support.js';

const BEST = 'pocket-gx 1 old-game record best';
const stored = (page) => page.evaluate((key) => localStorage.getItem(key), BEST);
const saves = async (page) => (await downloaded(page)).match(/^save .*/gm);

async function score(page, points) {
  await press(page, ...Array(points).fill('KeyZ'));
  await ticks(page, 1);
}

pageTest('saves survive a reload from disk, with what a game saves only as it is left', {}, async (open) => {
  const page = await open(onDisk(trial()));
  await score(page, 3);
  await page.reload();
  await ready(page);
  assert.deepEqual(await saves(page), ['save old-game record best 3', 'save old-game setting last 3']);
});

pageTest('format 1 is read, and what is damaged or newer is passed over', {}, async (open) => {
  const page = await open(`${SITE}/${trial()}`, () => {
    Object.assign(localStorage, {
      'pocket-gx 1 old-game record best': '9223372036854775807',
      'pocket-gx 1 old-game setting tilt': '-7',
      'pocket-gx 1 old-game record large': '9223372036854775808',
      'pocket-gx 1 old-game record text': '1\n0 +b',
      'pocket-gx 1 old-game record a\n0 +b': '1',
      'pocket-gx 2 old-game record newer': '1',
    });
  });
  const expected = ['save old-game record best 9223372036854775807', 'save old-game setting tilt -7'];
  assert.deepEqual(await saves(page), expected);
  assert.equal(await page.evaluate(() => localStorage.length), 6);
});

pageTest('two tabs keep the higher record', {}, async (open) => {
  const [first, second] = [await open(`${SITE}/${trial()}`), await open(`${SITE}/${trial()}`)];
  await score(first, 5);
  await until(second, (key) => localStorage.getItem(key) === '5', BEST);
  await score(second, 2);
  assert.equal(await stored(second), '5');
  // As if it had written before it heard of the other's.
  await second.evaluate((key) => localStorage.setItem(key, '2'), BEST);
  await until(second, (key) => localStorage.getItem(key) === '5', BEST);
});

pageTest('with storage blocked it says so, and a record lasts through Home', {}, async (open) => {
  const page = await open(`${SITE}/${trial()}`, () => {
    Object.defineProperty(window, 'localStorage', {
      get() {
        throw new DOMException('denied', 'SecurityError');
      },
    });
  });
  await untilText(page, '#notice', 'storage is blocked');
  await score(page, 4);
  await press(page, 'Escape');
  await leave(page);
  await untilText(page, '#earlier-runs', 'Ended at');
  assert.deepEqual(await saves(page), ['save old-game record best 4', 'save old-game setting last 4']);
  assert.equal(await page.textContent('#status'), 'Not saving');
});

pageTest('with storage full it says so, and saves once there is room', {}, async (open) => {
  const page = await open(`${SITE}/${trial()}`);
  await page.evaluate(() => {
    for (let size = 1 << 23; size > 0; size >>= 1) {
      try {
        localStorage.ballast = (localStorage.ballast ?? '') + 'x'.repeat(size);
      } catch {
        continue;
      }
    }
  });
  await score(page, 1);
  assert.match(await page.textContent('#notice'), /storage is full/);
  await page.evaluate(() => localStorage.clear());
  await score(page, 1);
  assert.deepEqual([await stored(page), await page.textContent('#status')], ['2', '']);
});

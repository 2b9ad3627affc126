import assert from 'node:assert/strict';

import { downloaded, onDisk, pageTest, trial } from './support.js';

const small = () => onDisk(trial('--screen', '97x65'));
const frames = (page, count, ms) => page.evaluate(`for (let at = 0; at < ${count}; at++) frame(${ms})`);
const tickCount = async (page) => Number((await downloaded(page)).match(/ticks (\d+)/)[1]);

pageTest('ten seconds are 500 ticks on any display', {}, async (open) => {
  const page = await open(small());
  await frames(page, 1, 1);
  for (const hertz of [30, 60, 144]) {
    const before = await tickCount(page);
    await frames(page, 10 * hertz, 1000 / hertz);
    const count = (await tickCount(page)) - before;
    assert.ok(Math.abs(count - 500) <= 1, `${count} ticks at ${hertz} Hz`);
  }
});

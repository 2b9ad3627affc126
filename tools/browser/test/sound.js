import assert from 'node:assert/strict';

import { PHONE, SITE, leave, pageTest, place, press, trial, until } from './support.js';

const RATE_HZ = 44_100;
const TONE_HZ = 300;

/** Runs in the page. It keeps every sample that goes to the speaker, and how far ahead each was queued. */
function eavesdrop() {
  const worklet = `registerProcessor('tap', class extends AudioWorkletProcessor {
    process([[samples]]) { this.port.postMessage(samples ?? new Float32Array(128)); return true; }
  })`;
  Object.assign(window, { heard: [], leads: [] });
  const { connect } = AudioNode.prototype;
  AudioNode.prototype.connect = function (target) {
    if (target instanceof AudioDestinationNode) {
      this.context.audioWorklet.addModule(`data:text/javascript,${encodeURIComponent(worklet)}`).then(() => {
        const tap = new AudioWorkletNode(this.context, 'tap', { numberOfOutputs: 0 });
        tap.port.onmessage = ({ data }) => window.heard.push(...data);
        connect.call(this, tap);
      });
    }
    return connect.call(this, target);
  };
  const { start } = AudioBufferSourceNode.prototype;
  AudioBufferSourceNode.prototype.start = function (when) {
    window.leads.push(when + this.buffer.duration - this.context.currentTime);
    start.call(this, when);
  };
}

/** Waits until the last tenth of a second, all of it new, has been the tone or has been silence. */
async function hears(page, isTone) {
  const condition = ([from, wanted]) => {
    const last = window.heard.slice(Math.max(from, window.heard.length - 4410));
    const zeros = last.filter((sample) => sample === 0).length;
    return last.length === 4410 && (wanted ? zeros < 100 : zeros === 4410);
  };
  await until(page, condition, [await page.evaluate('heard.length'), isTone]);
}

const options = { ...PHONE, deviceScaleFactor: 1, isRealTime: true };
pageTest('sound starts from the first touch, and has no click through a stall, muting or a new run', options, async (open) => {
  const page = await open(`${SITE}/${trial('--screen', '97x65')}`, eavesdrop);
  await page.touchscreen.tap(2, 2);
  await hears(page, false);
  const { x, y } = await place(page, '[data-key=c]');
  await page.touchscreen.tap(x, y);
  await hears(page, true);
  await page.evaluate(() => {
    const end = performance.now() + 300;
    while (performance.now() < end) {
      continue;
    }
  });
  await hears(page, true);
  await press(page, 'KeyM');
  await hears(page, false);
  await press(page, 'KeyM');
  await hears(page, true);
  await leave(page);
  await hears(page, false);

  const { heard, leads } = await page.evaluate('({ heard, leads })');
  const peak = heard.reduce((most, sample) => Math.max(most, sample));
  assert.ok(peak > 0.05, `a peak of ${peak}`);
  // Each sample of a sine follows from the two before it. A gap, an overlap or another pitch breaks that.
  const factor = 2 * Math.cos((2 * Math.PI * TONE_HZ) / RATE_HZ);
  const errors = heard.slice(2).map((sample, at) => Math.abs(sample - factor * heard[at + 1] + heard[at]) / peak);
  const worst = errors.reduce((most, error) => Math.max(most, error));
  assert.ok(worst < 0.02, `a step of ${worst} of the peak, at sample ${errors.indexOf(worst)} of ${heard.length}`);
  assert.ok(Math.max(...leads) < 0.08, `queued ${Math.max(...leads)} s ahead`);
});

// Usage: pixels.js PAGE RUNS_FOLDER. Steps through every run, and compares the canvas with the
// recording as the game's toolkit wrote it. Prints, as JSON, how often each rule was lit.

import assert from "node:assert/strict";
import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { gunzipSync } from "node:zlib";
import { withBrowser } from "./browser.js";

const PALETTE = `ffffff cccccc 999999 666666 333333 000000 e53aa3 ff7bcc
  f93c31 1e93ff 88d8f1 ffdc00 ff851b 921231 4fcc30 a356d6`.split(/\s+/);
const [file, folder] = process.argv.slice(2);

/** The settled screens in hexadecimal. A clearing step has the solved board, then the next level. */
function recorded(name) {
  const lines = String(gunzipSync(readFileSync(join(folder, name)))).trim();
  let completed = 0;
  return lines.split("\n").flatMap((line) => {
    const { frame, state, levels_completed: now } = JSON.parse(line).data;
    const cleared = now > completed && state === "NOT_FINISHED";
    completed = now;
    const digits = (grid) => grid.flatMap((row) => row.map((pixel) => pixel.toString(16)));
    return frame.slice(cleared ? -2 : -1).map((grid) => digits(grid).join(""));
  });
}

/** Runs in the page. */
function playThrough(palette) {
  const digits = new Map(palette.map((rgb, at) => [Number.parseInt(`${rgb}ff`, 16), at]));
  const copy = new OffscreenCanvas(64, 64).getContext("2d", { willReadFrequently: true });
  const names = (selector) => [...document.querySelectorAll(selector)].map((at) => at.textContent);
  const seen = [];
  for (let left = Number(document.querySelector("#scrub").max); left >= 0; left--) {
    copy.drawImage(document.querySelector("#screen"), 0, 0);
    const pixels = new DataView(copy.getImageData(0, 0, 64, 64).data.buffer);
    let screen = "";
    for (let at = 0; at < 4096; at++) screen += digits.get(pixels.getUint32(4 * at))?.toString(16);
    seen.push({ screen, lit: names(".rule.lit h4"), named: names("#fired .lit") });
    document.querySelector("#forward").click();
  }
  return seen;
}

await withBrowser(file, async (open) => {
  const page = await open();
  const options = await page.locator("#run option").allTextContents();
  const runs = options.map((option) => option.split(" ")[0]);
  const files = readdirSync(folder).filter((name) => name.endsWith(".gz"));
  assert.deepEqual(runs.toSorted(), files.toSorted());
  const hits = {};
  for (const [index, run] of runs.entries()) {
    await page.selectOption("#run", { index });
    const [seen, screens] = [await page.evaluate(playThrough, PALETTE), recorded(run)];
    assert.equal(seen.length, screens.length, run);
    for (const [at, { screen, lit, named }] of seen.entries()) {
      assert.ok(screen === screens[at], `screen ${at} of ${run} is not the recorded one`);
      assert.deepEqual(named, lit);
      for (const rule of lit) hits[rule] = (hits[rule] ?? 0) + 1;
    }
  }
  console.log(JSON.stringify(hits));
});

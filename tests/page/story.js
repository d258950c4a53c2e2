// Usage: story.js PAGE. Reads the captions of a corridor with shortest wins and several endings.

import assert from "node:assert/strict";
import { isAt, text, withBrowser } from "./browser.js";

/** Runs in the page. The dot is blue, on row 10. */
function dot(canvas) {
  const row = canvas.getContext("2d").getImageData(0, 10, 64, 1).data;
  return row.findIndex((value, at) => at % 4 === 2 && value === 0xff) >> 2;
}

async function visit(page, run, attempt, step) {
  await page.evaluate(
    (hash) => location.assign(hash),
    `#run=${run}&attempt=${attempt}&step=${step}`,
  );
  await isAt(page, run, attempt, step);
}

async function endings(page) {
  for (const [place, ...words] of [
    [["win.jsonl", 1, 5], "Right", "Level cleared", ""],
    [["win.jsonl", 2, 0], "First screen", "", ""],
    [
      ["win.jsonl", 2, 4],
      "Right",
      "Game won",
      "The run ends here, with the game won. It won 2 of 2 attempts.",
    ],
    [["loss.jsonl", 2, 0], "Reset", "", "A RESET after a game over restarts the level."],
    [
      ["loss.jsonl", 2, 1],
      "Right",
      "The end",
      "The run ends here, with level 1 unfinished. It won 0 of 2 attempts, and lost 1.",
    ],
    [["over.jsonl", 2, 0], "Reset", "", "A RESET on level 1 restarts the level."],
    [
      ["over.jsonl", 2, 1],
      "Down",
      "Game over",
      "The run ends here, in a game over on level 1. It won 0 of 2 attempts, and lost 1.",
    ],
    [
      ["bare.jsonl", 3, 0],
      "Reset",
      "The end",
      "A RESET at the start of level 2 restarts the game. The run ends here, with level 1 unfinished. It won 1 of 3 attempts.",
    ],
  ]) {
    await visit(page, ...place);
    assert.deepEqual(await text(page, "#action, #outcome, #notice"), words);
  }
  assert.deepEqual(await text(page, "#place"), ["Level 1, step 0 of 0 · attempt 3 of 3"]);
}

async function unrecorded(page) {
  await visit(page, "bare.jsonl", 1, 3);
  assert.match(await page.textContent("#remark"), /Its screen was not recorded/);
  assert.equal(await page.$eval("#screen", dot), 2);
  assert.equal(await page.getAttribute("#outline", "d"), "");
}

async function shortest(page) {
  await page.getByLabel("Watch the shortest win of level 1").click();
  await isAt(page, "shortest", 1, 0);
  // The recorded win of level 1 steps back, and that of level 2 is a shortest one.
  const seen = [];
  for (let step = 0; step < 8; step++) {
    await page.keyboard.press("ArrowRight");
    const isDrawn = (await page.textContent("#remark")).includes("The model drew this screen");
    seen.push(
      [await page.$eval("#screen", dot), isDrawn, ...(await text(page, "#fired .lit"))].join(),
    );
  }
  const drawn = [1, 2, 3].map((x) => `${x},true,walk`);
  assert.deepEqual(seen, [...drawn, "0,false", ...[1, 2, 3, 4].map((x) => `${x},false,walk`)]);
  assert.deepEqual(await text(page, "#notice"), ["The shortest wins end here, after 2 levels."]);

  // A rule's hits are those of the recordings.
  await page.getByLabel("Watch walk fire").click();
  const [hits] = (await page.textContent("#rule-1 .badge")).split(" ");
  assert.deepEqual(await text(page, "#found"), [`Watching walk: 1 of ${hits}`]);
  await page.getByLabel("Watch the shortest win of level 2").click();
  await isAt(page, "shortest", 2, 0);
  assert.equal(await page.isVisible("#finder"), false);
}

await withBrowser(process.argv[2], async (open) => {
  const page = await open();
  for (const test of [endings, unrecorded, shortest]) await test(page);
});

// Usage: links.js PAGE. Follows, copies and returns to links to steps of the same corridor.

import assert from "node:assert/strict";
import { isAt, isReady, text, withBrowser } from "./browser.js";

const [WIN, ODD] = ["win.jsonl", "</script><img src=x>&#.jsonl"];

async function copied(open) {
  const page = await open({ permissions: ["clipboard-read", "clipboard-write"] });
  await page.click("[data-find=unexplained]");
  await page.click("#link");
  await page.waitForSelector("#link:text('Copied')");
  const link = new URL(await page.evaluate(() => navigator.clipboard.readText()));
  assert.equal(link.pathname, new URL(page.url()).pathname);
  await isAt(await open({ hash: link.hash }), ODD, 1, 1);
}

async function withoutClipboard(open) {
  const page = await open();
  await page.evaluate(() => delete Navigator.prototype.clipboard);
  await page.click("#link");
  assert.deepEqual(await text(page, "#link"), ["Copy it from the address bar"]);
  assert.match(page.url(), /step=0$/);
  await page.click("#seal + .copy");
  assert.deepEqual([await page.evaluate(() => String(getSelection()))], await text(page, "#seal"));
}

async function faulty(open) {
  for (const [hash, attempt, fault] of [
    ["#run=gone&step=1", 1, "a run that this page does not have."],
    ["#attempt=5&step=999", 1, "an attempt that this run lacks: it has 2 attempts."],
    ["#attempt=2&step=999", 2, "a step that attempt 2 lacks: it has 4 steps."],
    ["#step=x", 1, "a step that attempt 1 lacks: it has 5 steps."],
  ]) {
    const page = await open({ hash });
    await isAt(page, WIN, attempt, 0);
    assert.deepEqual(await text(page, "#notice"), [`The link is to ${fault}`]);
  }
}

async function returning(open) {
  const page = await open({ hash: "#attempt=1&step=1" });
  for (let press = 0; press < 3; press++) await page.keyboard.press("ArrowRight");
  await page.click("#fired .lit");
  await page.waitForSelector("#rule-1:target");
  await page.goBack();
  await page.waitForURL(/step=4$/);
  await isAt(page, WIN, 1, 4);
  await page.keyboard.press("ArrowRight");
  await page.reload();
  await isReady(page);
  await isAt(page, WIN, 1, 5);

  // More changes than a browser takes at once.
  for (let press = 0; press < 250; press++) {
    await page.keyboard.press(press % 2 ? "ArrowRight" : "ArrowLeft");
  }
  for (let press = 0; press < 2; press++) await page.keyboard.press("ArrowRight");
  await page.waitForURL(/attempt=2&step=1$/);

  for (let twice = 0; twice < 2; twice++) {
    await page.getByTitle("Watch level 2").click();
    await isAt(page, WIN, 2, 0);
    await page.click("#forward");
    await isAt(page, WIN, 2, 1);
  }
}

async function readersPlace(open) {
  const page = await open();
  const isAtRule = () => page.waitForFunction(() => scrollY > 1000);
  await page.click("#forward");
  await page.getByLabel("Watch fall fire").click();
  await page.waitForFunction(() => scrollY < 1000);
  await page.goBack();
  await isAt(page, WIN, 1, 1);
  await isAtRule();
  await page.reload();
  await isAt(page, WIN, 1, 1);
  await isAtRule();

  await page.click("nav [href='#check']");
  await page.reload();
  await isAt(page, WIN, 1, 1);
  await page.click("nav [href='#replay']");
  await page.selectOption("#speed", "2");
  await page.click("#play");
  await page.goBack();
  await page.waitForSelector("#play[aria-label=Play]");
  await page.waitForTimeout(1200);
  assert.match(page.url(), /#check$/);
}

async function section(open) {
  assert.match((await open({ hash: "#check" })).url(), /#check$/);
}

await withBrowser(process.argv[2], async (open) => {
  const tests = [copied, withoutClipboard, faulty, returning, readersPlace, section];
  for (const test of tests) await test(open);
});

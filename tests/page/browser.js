// Opens a page from its file in the Chromium on PATH, or in the one that CHROMIUM names.

import assert from "node:assert/strict";
import { existsSync } from "node:fs";
import { delimiter, join } from "node:path";
import { pathToFileURL } from "node:url";
import { chromium } from "playwright-core";

export const isReady = (page) => page.waitForSelector("#link[href*=step]");
export const text = (page, selector) => page.locator(selector).allTextContents();
export const isPlaying = async (page) =>
  (await page.getAttribute("#play", "aria-label")) === "Pause";

/** Waits for the replay to show a step. */
export async function isAt(page, run, attempt, step) {
  const link = `#run=${encodeURIComponent(run)}&attempt=${attempt}&step=${step}`;
  await page.waitForSelector(`#link[href="${link}"]`, { state: "attached" });
}

function findChromium() {
  const places = process.env.PATH.split(delimiter).map((folder) => join(folder, "chromium"));
  const found = process.env.CHROMIUM ?? places.find(existsSync);
  assert.ok(found, "Chromium was not found: run scripts/test, or set CHROMIUM");
  return found;
}

/**
 * Gives `test` a way to open `file`. Fails on any console error, and on a request for anything but
 * that and the pages beside it.
 */
export async function withBrowser(file, test) {
  const address = pathToFileURL(file).href;
  const browser = await chromium.launch({
    executablePath: findChromium(),
    args: ["--disable-gpu", "--disable-quic"],
  });
  const troubles = [];
  const open = async ({ hash = "", ...options } = {}) => {
    const page = await browser.newPage({ viewport: { width: 1280, height: 900 }, ...options });
    page.setDefaultTimeout(120_000);
    page.on("console", (message) => message.type() === "error" && troubles.push(message.text()));
    page.on("pageerror", (error) => troubles.push(error.message));
    page.on("request", (request) => {
      const url = request.url().split("#")[0];
      const isPage = request.isNavigationRequest() && url.startsWith(new URL(".", address).href);
      if (!isPage && !url.startsWith("data:")) troubles.push(`asked for ${url}`);
    });
    await page.goto(address + hash);
    if (options.javaScriptEnabled !== false) await isReady(page);
    return page;
  };
  try {
    await test(open);
  } finally {
    await browser.close();
    assert.deepEqual(troubles, []);
  }
}

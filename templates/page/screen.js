// Draws a moment's screen, with its marks.

import { SIDE, screensAt } from "./film.js";

/** @import {Film, Moment, Step} from "./film.js" */

/**
 * An element that the templates are known to write.
 * @template {Element} [T=HTMLElement]
 * @param {string} id
 * @param {new () => T} [kind]
 * @returns {T}
 */
export function part(id, kind) {
  const element = document.querySelector(`#${id}`);
  if (!(element instanceof (kind ?? Element))) throw new Error(`the page has no #${id}`);
  return /** @type {T} */ (element);
}

/**
 * @param {Film} film
 * @param {Moment} moment
 */
export function showScreen(film, moment) {
  const { before, after } = screensAt(moment);
  paint(film.palette, after);
  part("outline").setAttribute("d", outline(before, after));
  part("ignored").setAttribute("d", area(moment.opening.ignored ?? ""));
  part("hatched").hidden = !moment.opening.ignored;
  circle(moment.step?.click);
  const source = moment.predicted ? "The screen as the model predicts it" : "The recorded screen";
  part("screen").setAttribute("aria-label", source);
}

/**
 * @param {Film["palette"]} palette
 * @param {Uint8Array} screen
 */
function paint(palette, screen) {
  const image = new ImageData(SIDE, SIDE);
  image.data.fill(255);
  for (const [at, colour] of screen.entries()) image.data.set(palette[colour], 4 * at);
  part("screen", HTMLCanvasElement).getContext("2d")?.putImageData(image, 0, 0);
}

/**
 * A path along every edge between a changed pixel and an unchanged one.
 * @param {Uint8Array} before
 * @param {Uint8Array} after
 * @returns {string}
 */
function outline(before, after) {
  /** @type {(x: number, y: number) => boolean} */
  const changed = (x, y) => x >= 0 && x < SIDE && before[SIDE * y + x] !== after[SIDE * y + x];
  let path = "";
  for (let y = 0; y <= SIDE; y++) {
    for (let x = 0; x <= SIDE; x++) {
      if (changed(x, y) !== changed(x, y - 1)) path += `M${x} ${y}h1`;
      if (changed(x, y) !== changed(x - 1, y)) path += `M${x} ${y}v1`;
    }
  }
  return path;
}

/**
 * A path round the ones of a mask, row by row.
 * @param {string} mask
 * @returns {string}
 */
function area(mask) {
  let path = "";
  for (let y = 0; y < SIDE; y++) {
    for (const ones of mask.slice(SIDE * y, SIDE * (y + 1)).matchAll(/1+/g)) {
      path += `M${ones.index} ${y}h${ones[0].length}v1H${ones.index}z`;
    }
  }
  return path;
}

/** @param {Step["click"] | undefined} click */
function circle(click) {
  const mark = part("click");
  mark.setAttribute("visibility", click ? "visible" : "hidden");
  if (!click) return;
  mark.setAttribute("cx", String(click[0] + 0.5));
  mark.setAttribute("cy", String(click[1] + 0.5));
}

// Puts a moment on the page: the screen with its marks, the step in words, and the rules lit.

import { linkTo, SIDE, screensAt } from "./film.js";

/** @import {Film, Moment, Step} from "./film.js" */

const ACTIONS = ["Up", "Down", "Left", "Right", "Interact", "Click", "Undo"];
const SIGNS = ["↑", "↓", "←", "→", "●", "◎", "↶"];
const OUTCOMES = { "goes on": "", won: "Level cleared", lost: "Game over" };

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
 * @param {number} rule From 0.
 * @returns {string}
 */
export function ruleName(rule) {
  return part(`rule-${rule + 1}`).querySelector("h4")?.textContent ?? "";
}

/**
 * @param {Film} film
 * @param {Moment} moment
 */
export function showMoment(film, moment) {
  const { before, after } = screensAt(moment);
  paint(film.palette, after);
  part("outline").setAttribute("d", outline(before, after));
  part("ignored").setAttribute("d", area(moment.opening.ignored ?? ""));
  part("hatched").hidden = !moment.opening.ignored;
  circle(moment.step?.click);
  describe(moment);
  light(moment.step?.fired ?? []);
  part("link").setAttribute("href", linkTo(film, moment));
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

/** @param {Moment} moment */
function describe(moment) {
  const { step, opening, steps, taken } = moment;
  const level = `Level ${opening.level}`;
  const place = step ? `${level}, step ${taken} of ${steps.length}` : level;
  const where = step?.click ? ` at ${step.click.join(", ")}` : "";
  part("sign").textContent = step ? SIGNS[step.action - 1] : String(opening.level);
  part("action").textContent = step ? ACTIONS[step.action - 1] + where : "First screen";
  part("place").textContent = step ? `${place} · ACTION${step.action}` : place;
  part("scrub").setAttribute("aria-valuetext", place);
  part("outcome").textContent = step ? OUTCOMES[step.outcome] : "";
  part("outcome").className = `badge ${step?.outcome === "won" ? "good" : "warn"}`;

  const [remark, isGap] = remarkOn(moment);
  const unrecorded = step && !step.changes ? " Its screen was not recorded." : "";
  part("remark").textContent = remark + unrecorded;
  part("remark").className = isGap ? "note" : "quiet";
  for (const button of document.querySelectorAll("[data-level]")) {
    const current = button.getAttribute("data-level") === String(opening.level);
    button.setAttribute("aria-current", String(current));
  }
}

/**
 * @param {Moment} moment
 * @returns {[string, boolean]} What the model says of it, and whether that falls short.
 */
function remarkOn({ step, opening }) {
  if (!opening.covered) return ["Uncovered: the model lacks this level.", true];
  if (!step) return ["The model starts the level from this screen.", false];
  if (!step.fired) return ["Uncovered: the model claims nothing of this step.", true];
  const { length } = step.fired;
  if (length === 0) return ["Unexplained: no rule fired on this step.", true];
  return [length === 1 ? "1 rule fired." : `${length} rules fired.`, false];
}

/** @param {number[]} fired */
function light(fired) {
  for (const [rule, card] of document.querySelectorAll(".rule").entries()) {
    card.classList.toggle("lit", fired.includes(rule));
  }
  const entries = fired.map((rule) => {
    const link = document.createElement("a");
    link.href = `#rule-${rule + 1}`;
    link.textContent = ruleName(rule);
    const entry = document.createElement("li");
    entry.append(link);
    const sentence = part(`rule-${rule + 1}`).querySelector(".words p");
    if (sentence) entry.append(" ", ...sentence.cloneNode(true).childNodes);
    return entry;
  });
  part("fired").replaceChildren(...entries);
}

// Puts a moment into words beside the screen, and lights the rules that fired.

import { part } from "./screen.js";
import { endingAt, remarkOn, resetBefore, sourceOf, verdictOn } from "./story.js";

/** @import {Film, Moment} from "./film.js" */

const ACTIONS = ["Up", "Down", "Left", "Right", "Interact", "Click", "Undo"];
const SIGNS = ["↑", "↓", "←", "→", "●", "◎", "↶"];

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
 * @param {string} news Of how the replay came to be there.
 */
export function describe(film, moment, news) {
  const { step, opening, steps, taken, attempt } = moment;
  const { attempts, recorded } = film.runs[moment.run];
  const reset = step ? undefined : resetBefore(film, moment);
  if (step) {
    const where = step.click ? ` at ${step.click.join(", ")}` : "";
    part("sign").textContent = SIGNS[step.action - 1];
    part("action").textContent = ACTIONS[step.action - 1] + where;
  } else {
    part("sign").textContent = reset ? "↻" : String(opening.level);
    part("action").textContent = reset ? "Reset" : "First screen";
  }
  part("action").dataset.code = step ? `ACTION${step.action}` : "";
  const level = `Level ${opening.level}, step ${taken} of ${steps.length}`;
  const which = recorded ? `attempt ${attempt} of ${attempts.length}` : "shortest win";
  const place = `${level} · ${which}`;
  part("place").textContent = place;
  part("scrub").setAttribute("aria-valuetext", place);
  const ending = endingAt(film, moment);
  part("outcome").textContent = verdictOn(film, moment) || (ending && "The end");
  part("outcome").className = `badge ${step?.outcome === "won" ? "good" : "warn"}`;

  const [remark, isGap] = remarkOn(moment);
  part("notice").textContent = [news, reset, ending].filter(Boolean).join(" ");
  part("remark").textContent = `${remark} ${sourceOf(moment)}`.trim();
  part("remark").className = isGap ? "gap" : "quiet";
  for (const button of document.querySelectorAll("[data-level]")) {
    const current = button.getAttribute("data-level") === String(opening.level);
    button.setAttribute("aria-current", String(current));
  }
}

/**
 * The links to the rules stay as they are, so that one can be clicked or keep the focus in play.
 * @param {number[]} fired
 * @param {number | undefined} watched
 */
export function light(fired, watched) {
  for (const selector of [".rule", "#fired a"]) {
    for (const [rule, element] of document.querySelectorAll(selector).entries()) {
      element.classList.toggle("lit", fired.includes(rule));
      element.classList.toggle("watched", rule === watched);
    }
  }
  const watchedFirst = fired.toSorted((a, b) => Number(b === watched) - Number(a === watched));
  const entries = watchedFirst.map((rule) => {
    const entry = document.createElement("li");
    const sentence = part(`rule-${rule + 1}`).querySelector(".words p");
    entry.append(...(sentence?.cloneNode(true).childNodes ?? [ruleName(rule)]));
    entry.classList.toggle("watched", rule === watched);
    return entry;
  });
  part("sentences").replaceChildren(...entries);
}

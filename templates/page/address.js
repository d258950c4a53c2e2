// Links to a step: following one, and keeping the page's address at the step that is shown.

import { bringIntoView, focusPlayer } from "./controls.js";
import { part } from "./screen.js";
import { counted } from "./story.js";

/** @import {Film, Moment} from "./film.js" */
/** @import {Player} from "./player.js" */

/** Safari refuses more than 100 changes of address in 30 s. Past so many, they wait a second. */
const PROMPT_CHANGES = 60;

/**
 * The end of an address that points at a moment.
 * @param {Film} film
 * @param {Moment} moment
 * @returns {string}
 */
function linkTo(film, { run, attempt, taken }) {
  return `#run=${encodeURIComponent(film.runs[run].name)}&attempt=${attempt}&step=${taken}`;
}

/**
 * Where the end of an address points, if into the replay. With no run named, it is in the first.
 * @param {Film} film
 * @param {string} hash
 * @returns {[Moment, string] | undefined} The nearest moment, and what is wrong with the link.
 */
function linked(film, hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!["run", "attempt", "step"].some((field) => fields.has(field))) return undefined;
  const name = fields.get("run") ?? film.runs[0].name;
  const [attempt, taken] = [fields.get("attempt") ?? "1", fields.get("step") ?? "0"];
  const run = film.runs.find((run) => run.name === name);
  if (!run) return [film.runs[0].moments[0], "The link is to a run that this page does not have."];
  const moments = run.moments.filter((moment) => moment.attempt === Number(attempt));
  if (moments.length === 0) {
    const has = counted(run.attempts.length, "attempt");
    return [run.moments[0], `The link is to an attempt that this run lacks: it has ${has}.`];
  }
  const moment = moments.find((moment) => moment.taken === Number(taken));
  const has = counted(moments.length - 1, "step");
  const fault = `The link is to a step that attempt ${moments[0].attempt} lacks: it has ${has}.`;
  return moment ? [moment, ""] : [moments[0], fault];
}

/**
 * So that Back and a reload return to the step.
 * @param {Player} player
 * @returns {() => void} Makes any change that is waiting.
 */
function keepAddress(player) {
  let recent = 0;
  /** @type {number | undefined} */
  let waiting;
  const change = () => {
    clearTimeout(waiting);
    waiting = undefined;
    history.replaceState(null, "", linkTo(player.film, player.moment));
  };
  player.addEventListener("move", () => {
    if (player.isPlaying || recent >= PROMPT_CHANGES) {
      waiting ??= setTimeout(change, 1000);
    } else {
      change();
      recent++;
      setTimeout(() => recent--, 30_000);
    }
  });
  return () => waiting !== undefined && change();
}

/** @param {Player} player */
export function bindLinks(player) {
  const point = () => part("link").setAttribute("href", linkTo(player.film, player.moment));
  player.addEventListener("move", point);
  point();
  const settle = keepAddress(player);
  /** @param {string} hash */
  const follow = (hash) => {
    const [moment, fault] = linked(player.film, hash) ?? [];
    if (!moment) return;
    // Coming back from a rule's card does not end the watching of it.
    if (moment !== player.moment || fault) player.jump(moment, fault);
    bringIntoView();
    focusPlayer();
  };
  addEventListener("hashchange", () => follow(location.hash));
  document.addEventListener("click", ({ target, defaultPrevented }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (!link || defaultPrevented) return;
    player.setPlaying(false);
    settle();
    // A link to the present address sends no `hashchange`.
    if (link.href === location.href) follow(link.hash);
  });
  follow(location.hash);
}

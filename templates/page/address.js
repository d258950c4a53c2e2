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

/** Keeps the step in the browser's history, so that Back and a reload return to it. */
export class Address {
  /** @param {Player} player */
  constructor(player) {
    this.player = player;
    this.recentChanges = 0;
    /** @type {number | undefined} */
    this.waiting = undefined;
    part("link").setAttribute("href", this.link);
    player.addEventListener("move", () => this.keepUp());
    addEventListener("popstate", () => this.follow(history.state));
    document.addEventListener("click", ({ target }) => this.leaveBy(target), { capture: true });
    this.follow(history.state);
  }

  /** @returns {string} */
  get link() {
    return linkTo(this.player.film, this.player.moment);
  }

  keepUp() {
    part("link").setAttribute("href", this.link);
    if (this.player.isPlaying || this.recentChanges >= PROMPT_CHANGES) {
      this.waiting ??= setTimeout(() => this.change(), 1000);
    } else {
      this.change();
      this.recentChanges++;
      setTimeout(() => this.recentChanges--, 30_000);
    }
  }

  change(address = this.link) {
    clearTimeout(this.waiting);
    this.waiting = undefined;
    history.replaceState(this.link, "", address);
  }

  /** @param {string | null} kept The step of an entry that has been visited before. */
  follow(kept) {
    const { href, hash } = location;
    const [moment, fault] = linked(this.player.film, kept ?? hash) ?? [];
    this.player.setPlaying(false);
    // Coming back from a rule's card does not end the watching of it.
    if (moment && (moment !== this.player.moment || fault)) this.player.jump(moment, fault);
    this.change(href);
    // Where it has been before, the browser scrolls back by itself.
    if (moment && !kept) {
      bringIntoView();
      focusPlayer();
    }
  }

  /** @param {EventTarget | null} clicked */
  leaveBy(clicked) {
    const way = clicked instanceof Element && clicked.closest("a:not(#link), [data-find]");
    if (!way) return;
    this.player.setPlaying(false);
    if (this.waiting !== undefined) this.change();
    if (!(way instanceof HTMLAnchorElement)) history.pushState(history.state, "");
    // A link to the present address makes no new entry.
    else if (way.href === location.href) this.follow(null);
  }
}

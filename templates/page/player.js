// Where the replay is, whether it is playing, and which steps it has been asked to watch.

import { describe, light, ruleName } from "./caption.js";
import { part, showScreen } from "./screen.js";

/** @import {Film, Moment} from "./film.js" */

/** How many steps' time the replay rests where the next screen does not follow from this one. */
const REST = 4;

/** It sends `move` whenever it shows a moment. */
export class Player extends EventTarget {
  /** @param {Film} film */
  constructor(film) {
    super();
    this.film = film;
    this.moment = film.runs[0].moments[0];
    this.isPlaying = false;
    /** @type {number | undefined} */
    this.timer = undefined;
    /** @type {{name: string, rule: number | undefined, moments: Moment[]} | undefined} */
    this.watched = undefined;
    this.layOutRun();
    this.show(this.moment);
  }

  /** @returns {Moment[]} */
  get moments() {
    return this.film.runs[this.moment.run].moments;
  }

  /** @returns {Moment[]} What stepping and playing go through. */
  get route() {
    return this.watched?.moments ?? this.moments;
  }

  /**
   * @param {1 | -1} way
   * @returns {Moment | undefined} The next on the route, or the one before.
   */
  neighbour(way) {
    const { run, index } = this.moment;
    if (!this.watched) return this.moments[index + way];
    /** @type {(other: Moment) => boolean} */
    const isBeyond = (other) => way * (other.run - run || other.index - index) > 0;
    return way === 1 ? this.route.find(isBeyond) : this.route.findLast(isBeyond);
  }

  /**
   * Pauses, and goes to a moment.
   * @param {Moment} moment
   * @param {string} [news]
   */
  go(moment, news) {
    this.setPlaying(false);
    this.show(moment, news);
  }

  /**
   * Goes to a moment, and watches nothing more.
   * @param {Moment} moment
   * @param {string} [news]
   */
  jump(moment, news) {
    this.watched = undefined;
    this.layOutRun();
    this.go(moment, news);
  }

  /**
   * The steps that are watched wrap round.
   * @param {1 | -1} way
   */
  step(way) {
    const wrapped = this.watched?.moments.at(way === 1 ? 0 : -1);
    this.go(this.neighbour(way) ?? wrapped ?? this.moment);
  }

  /**
   * Goes to a level's first attempt in this run or, failing that, in another.
   * @param {number} level
   */
  goToLevel(level) {
    const { runs } = this.film;
    const moments = [this.moments, ...runs.map((run) => run.moments)].flat();
    const first = moments.find((moment) => moment.opening.level === level) ?? this.moment;
    const [from, to] = [runs[this.moment.run], runs[first.run]];
    const news = `There is no level ${level} in ${from.label}, so the run is now ${to.label}.`;
    this.jump(first, from === to ? "" : news);
  }

  /**
   * Goes to the first of some recorded steps, and then through those alone.
   * @param {string} what A rule's number, "uncovered" or "unexplained".
   */
  watch(what) {
    const rule = /^\d/.test(what) ? Number(what) : undefined;
    const all = this.film.runs.flatMap((run) => (run.recorded ? run.moments : []));
    const moments = all.filter(({ step }) => {
      if (rule !== undefined) return step?.fired?.includes(rule);
      return what === "uncovered" ? step?.fired === null : step?.fired?.length === 0;
    });
    this.watched = { name: rule === undefined ? `${what} steps` : ruleName(rule), rule, moments };
    this.layOutRun();
    this.go(moments[0]);
  }

  toggle() {
    if (this.isPlaying) return this.go(this.moment);
    this.playFrom(this.neighbour(1) ?? this.route[0]);
  }

  /** @param {Moment} moment */
  playFrom(moment) {
    this.setPlaying(moment !== this.route.at(-1));
    this.show(moment);
    const next = this.neighbour(1);
    if (!next) return;
    const rests = moment.taken === 0 || next.taken === 0 || next !== this.moments[moment.index + 1];
    const delay = ((rests ? REST : 1) * 1000) / Number(part("speed", HTMLSelectElement).value);
    this.timer = setTimeout(() => this.playFrom(next), delay);
  }

  /** @param {boolean} isPlaying */
  setPlaying(isPlaying) {
    clearTimeout(this.timer);
    this.isPlaying = isPlaying;
    part("play").setAttribute("aria-label", isPlaying ? "Pause" : "Play");
    // A screen reader could not keep up.
    part("now").setAttribute("aria-live", isPlaying ? "off" : "polite");
  }

  /**
   * @param {Moment} moment
   * @param {string} [news] Without it, a change of run is told.
   */
  show(moment, news) {
    const runChanged = moment.run !== this.moment.run;
    const change = runChanged ? `The run is now ${this.film.runs[moment.run].label}.` : "";
    this.moment = moment;
    if (runChanged) this.layOutRun();
    showScreen(this.film, moment);
    describe(this.film, moment, news ?? change);
    light(moment.step?.fired ?? [], this.watched?.rule);
    part("scrub", HTMLInputElement).valueAsNumber = moment.index;
    part("played").setAttribute("width", String(moment.index));
    part("finder").hidden = !this.watched;
    if (this.watched) {
      const { name, moments } = this.watched;
      const place = moments.indexOf(moment) + 1;
      const count = place ? `${place} of ${moments.length}` : `${moments.length} in all`;
      part("found").textContent = `Watching ${name}: ${count}`;
    }
    this.dispatchEvent(new Event("move"));
  }

  layOutRun() {
    const { run } = this.moment;
    const last = this.moments.length - 1;
    /** @type {(moments: Moment[]) => string} */
    const lines = (moments) => moments.map(({ index }) => `M${index} 0v1`).join("");
    const starts = this.moments.filter(({ taken, index }) => taken === 0 && index > 0);
    const watched = this.watched?.moments.filter((moment) => moment.run === run);
    part("run", HTMLSelectElement).selectedIndex = run;
    part("scrub").setAttribute("max", String(last));
    part("track").setAttribute("viewBox", `0 0 ${Math.max(last, 1)} 1`);
    part("starts").setAttribute("d", lines(starts));
    part("ticks").setAttribute("d", lines(watched ?? []));
  }
}

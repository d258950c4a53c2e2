// Where the replay is, whether it is playing, and which steps it has been asked to find.

import { part, ruleName, showMoment } from "./screen.js";

/** @import {Film, Moment} from "./film.js" */

/** How many steps' time the replay rests on the first and the last screen of an attempt. */
const REST = 4;

export class Player {
  /** @param {Film} film */
  constructor(film) {
    this.film = film;
    this.moment = film.runs[0].moments[0];
    /** @type {number | undefined} */
    this.timer = undefined;
    /** @type {{name: string, moments: Moment[]} | undefined} */
    this.found = undefined;
    this.layOutRun();
    this.show(this.moment);
  }

  /** @returns {Moment[]} */
  get moments() {
    return this.film.runs[this.moment.run].moments;
  }

  /** @returns {boolean} */
  get isAtEnd() {
    return this.moment.index === this.moments.length - 1;
  }

  /**
   * Pauses, and goes to a moment if there is one.
   * @param {Moment | undefined} moment
   */
  go(moment) {
    this.pause();
    if (moment) this.show(moment);
  }

  /** @param {number} by */
  step(by) {
    this.go(this.moments[this.moment.index + by]);
  }

  /**
   * Goes to a level's first attempt in this run or, failing that, in another.
   * @param {number} level
   */
  goToLevel(level) {
    const moments = [this.moments, ...this.film.runs.map((run) => run.moments)].flat();
    this.go(moments.find((moment) => moment.opening.level === level));
  }

  toggle() {
    if (this.timer !== undefined) return this.pause();
    this.announce(true);
    this.playFrom(this.moments[this.isAtEnd ? 0 : this.moment.index + 1]);
  }

  pause() {
    clearTimeout(this.timer);
    this.timer = undefined;
    this.announce(false);
  }

  /** @param {Moment} moment */
  playFrom(moment) {
    this.show(moment);
    if (this.isAtEnd) return this.pause();
    const rests = moment.taken === 0 || moment.taken === moment.steps.length;
    const delay = ((rests ? REST : 1) * 1000) / Number(part("speed", HTMLSelectElement).value);
    this.timer = setTimeout(() => this.playFrom(this.moments[moment.index + 1]), delay);
  }

  /** @param {boolean} playing */
  announce(playing) {
    part("play").setAttribute("aria-label", playing ? "Pause" : "Play");
    // A screen reader could not keep up.
    part("now").setAttribute("aria-live", playing ? "off" : "polite");
  }

  /**
   * Marks some steps of all runs on the timeline, and goes to the first.
   * @param {string | undefined} what A rule's number, "uncovered", "unexplained", or nothing.
   */
  find(what) {
    this.found = undefined;
    if (what !== undefined) {
      const all = this.film.runs.flatMap((run) => run.moments);
      const moments = all.filter(({ step }) => {
        if (what === "uncovered") return step?.fired === null;
        if (what === "unexplained") return step?.fired?.length === 0;
        return step?.fired?.includes(Number(what));
      });
      this.found = { name: /^\d/.test(what) ? ruleName(Number(what)) : what, moments };
    }
    this.layOutRun();
    this.go(this.found?.moments[0] ?? this.moment);
  }

  /**
   * Goes to the next of the steps found, or to the one before, wrapping round.
   * @param {1 | -1} way
   */
  stepFound(way) {
    const moments = this.found?.moments ?? [];
    const inOrder = way === 1 ? moments : moments.toReversed();
    const { run, index } = this.moment;
    const beyond = inOrder.find((other) => way * (other.run - run || other.index - index) > 0);
    this.go(beyond ?? inOrder[0]);
  }

  /** @param {Moment} moment */
  show(moment) {
    const runChanged = moment.run !== this.moment.run;
    this.moment = moment;
    if (runChanged) this.layOutRun();
    showMoment(this.film, moment);
    part("scrub", HTMLInputElement).valueAsNumber = moment.index;
    part("played").setAttribute("width", String(moment.index));
    part("finder").hidden = !this.found;
    if (this.found) {
      const { name, moments } = this.found;
      const place = moments.indexOf(moment) + 1;
      const count = place ? `${place} of ${moments.length}` : `${moments.length} in all`;
      part("found").textContent = `${name}: ${count}`;
    }
  }

  layOutRun() {
    const { run } = this.moment;
    const last = this.moments.length - 1;
    /** @type {(moments: Moment[]) => string} */
    const lines = (moments) => moments.map(({ index }) => `M${index} 0v1`).join("");
    const starts = this.moments.filter(({ taken, index }) => taken === 0 && index > 0);
    const found = this.found?.moments.filter((moment) => moment.run === run);
    part("run", HTMLSelectElement).selectedIndex = run;
    part("scrub").setAttribute("max", String(last));
    part("track").setAttribute("viewBox", `0 0 ${Math.max(last, 1)} 1`);
    part("starts").setAttribute("d", lines(starts));
    part("ticks").setAttribute("d", lines(found ?? []));
  }
}

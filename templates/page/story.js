// Words for how an attempt begins, how a run ends, and what the model says of a step.

/** @import {Attempt, Film, Moment, Step} from "./film.js" */

/**
 * @param {number} count
 * @param {string} noun
 * @returns {string}
 */
export function counted(count, noun) {
  return `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
}

/**
 * @param {Attempt} attempt
 * @returns {Step["outcome"] | "none"}
 */
function outcomeOf(attempt) {
  return attempt.steps.at(-1)?.outcome ?? "none";
}

/**
 * @param {Film} film
 * @param {Moment} moment
 * @returns {string} For a step that ends its attempt, and else nothing.
 */
export function verdictOn(film, { step, opening }) {
  if (step?.outcome === "won") return opening.level === film.levels ? "Game won" : "Level cleared";
  return step?.outcome === "lost" ? "Game over" : "";
}

/**
 * Only a RESET leads to a level that is not a later one.
 * @param {Film} film
 * @param {Moment} moment
 * @returns {string | undefined} How its attempt came about, if that was by a RESET.
 */
export function resetBefore(film, { run, attempt, opening }) {
  const before = film.runs[run].attempts[attempt - 2];
  if (!before || before.opening.level < opening.level) return undefined;
  const { level } = before.opening;
  const when = {
    won: "after a win",
    lost: "after a game over",
    "goes on": `on level ${level}`,
    none: `at the start of level ${level}`,
  }[outcomeOf(before)];
  return `A RESET ${when} restarts the ${level === opening.level ? "level" : "game"}.`;
}

/**
 * @param {Film} film
 * @param {Moment} moment
 * @returns {string} For the last moment of a run, and else nothing.
 */
export function endingAt(film, moment) {
  const { attempts, moments, recorded } = film.runs[moment.run];
  if (moment !== moments.at(-1)) return "";
  if (!recorded) return `The shortest wins end here, after ${counted(attempts.length, "level")}.`;
  const { level } = moment.opening;
  const how = {
    "Game won": "with the game won",
    "Level cleared": `with level ${level} cleared`,
    "Game over": `in a game over on level ${level}`,
  }[verdictOn(film, moment)];
  /** @type {(outcome: string) => number} */
  const count = (outcome) => attempts.filter((attempt) => outcomeOf(attempt) === outcome).length;
  const tally = `It won ${count("won")} of ${counted(attempts.length, "attempt")}`;
  const losses = count("lost") > 0 ? `, and lost ${count("lost")}` : "";
  return `The run ends here, ${how ?? `with level ${level} unfinished`}. ${tally}${losses}.`;
}

/**
 * @param {Moment} moment
 * @returns {[string, boolean]} What the model says of it, and whether that falls short.
 */
export function remarkOn({ step, opening }) {
  if (!opening.covered) return ["Uncovered: the model lacks this level.", true];
  if (!step) return ["The model starts the level from this screen.", false];
  if (!step.fired) return ["Uncovered: the model claims nothing of this step.", true];
  if (step.fired.length === 0) return ["Unexplained: no rule fired on this step.", true];
  return [`${counted(step.fired.length, "rule")} fired.`, false];
}

/**
 * @param {Moment} moment
 * @returns {string} Where its screen comes from, unless it is the recorded one.
 */
export function sourceOf({ step, predicted }) {
  if (!step) return "";
  if (!predicted) return step.changes ? "" : "Its screen was not recorded: this is an earlier one.";
  return step.changes
    ? "The model drew this screen: it is not recorded."
    : "This model draws no screens: this is the level's first.";
}

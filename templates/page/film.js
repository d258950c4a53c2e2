// The recorded play and the shortest wins, as src/show/page/film.rs packs them.

/**
 * @typedef {object} Step
 * @property {number} action From 1 to 7.
 * @property {[number, number] | null} click
 * @property {"goes on" | "won" | "lost"} outcome
 * @property {number[] | null} fired The rules whose guard holds, or null if the step is uncovered.
 * @property {[number, string][] | null} changes Stretches of hexadecimal colours, each with the
 *   place of its first pixel, or null if there is no screen.
 *
 * @typedef {object} Opening A level's first screen.
 * @property {number} level From 1.
 * @property {string} screen A hexadecimal colour for each pixel.
 * @property {boolean} covered Whether the model has the level.
 * @property {string | null} ignored A 1 for each ignored pixel, up to the last, and else a 0.
 *
 * @typedef {object} Attempt
 * @property {Opening} opening
 * @property {boolean} predicted Whether its screens are the model's, and in no recording.
 * @property {Step[]} steps
 *
 * @typedef {object} Run
 * @property {string} name As links have it.
 * @property {string} label As readers see it.
 * @property {boolean} recorded The run of the shortest wins is not.
 * @property {Attempt[]} attempts
 * @property {Moment[]} moments
 *
 * @typedef {object} Moment What the replay shows at one time.
 * @property {number} run
 * @property {number} index Its place among the moments of its run.
 * @property {number} attempt From 1.
 * @property {Opening} opening
 * @property {boolean} predicted
 * @property {Step[]} steps Of the whole attempt.
 * @property {number} taken How many of them have been played.
 * @property {Step | undefined} step The latest of those.
 *
 * @typedef {object} Film
 * @property {[number, number, number][]} palette
 * @property {number} levels How many the game has.
 * @property {Run[]} runs The certified one comes first.
 *
 * @typedef {Omit<Attempt, "opening"> & {opening: number}} PackedAttempt
 * @typedef {Omit<Run, "attempts" | "moments"> & {attempts: PackedAttempt[]}} PackedRun
 * @typedef {Omit<Film, "runs"> & {openings: Opening[], runs: PackedRun[]}} Packed
 */

export const SIDE = 64;

/**
 * @param {string} text
 * @returns {Promise<Film>}
 */
export async function unpackFilm(text) {
  const bytes = Uint8Array.from(atob(text), (letter) => letter.charCodeAt(0));
  const json = new Blob([bytes]).stream().pipeThrough(new DecompressionStream("gzip"));
  /** @type {Packed} */
  const packed = await new Response(json).json();
  const runs = packed.runs.map((reel, run) => {
    const attempts = reel.attempts.map((it) => ({ ...it, opening: packed.openings[it.opening] }));
    /** @type {Moment[]} */
    const moments = [];
    for (const [before, attempt] of attempts.entries()) {
      for (let taken = 0; taken <= attempt.steps.length; taken++) {
        const step = attempt.steps[taken - 1];
        moments.push({ ...attempt, run, attempt: before + 1, index: moments.length, taken, step });
      }
    }
    return { ...reel, attempts, moments };
  });
  return { palette: packed.palette, levels: packed.levels, runs };
}

/**
 * The colours on the screen at a moment, and before its step.
 * @param {Moment} moment
 * @returns {{before: Uint8Array, after: Uint8Array}}
 */
export function screensAt({ opening, steps, taken, step }) {
  const before = new Uint8Array(SIDE * SIDE);
  applyChanges(before, [[0, opening.screen]]);
  for (let earlier = 0; earlier < taken - 1; earlier++) {
    applyChanges(before, steps[earlier].changes ?? []);
  }
  const after = before.slice();
  applyChanges(after, step?.changes ?? []);
  return { before, after };
}

/**
 * @param {Uint8Array} screen
 * @param {[number, string][]} changes
 */
function applyChanges(screen, changes) {
  for (const [start, digits] of changes) {
    for (let at = 0; at < digits.length; at++) {
      screen[start + at] = Number.parseInt(digits[at], 16);
    }
  }
}

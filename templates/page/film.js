// The recorded play, as src/page/film.rs packs it.

/**
 * @typedef {object} Step
 * @property {number} action From 1 to 7.
 * @property {[number, number] | null} click
 * @property {"goes on" | "won" | "lost"} outcome
 * @property {number[] | null} fired The rules whose guard holds, or null if the step is uncovered.
 * @property {[number, string][] | null} changes Stretches of hexadecimal colours, each with the
 *   place of its first pixel, or null if the screen was not recorded.
 *
 * @typedef {object} Opening A level's first screen.
 * @property {number} level From 1.
 * @property {string} screen A hexadecimal colour for each pixel.
 * @property {boolean} covered Whether the model has the level.
 * @property {string | null} ignored A 1 for each ignored pixel, up to the last, and else a 0.
 *
 * @typedef {object} Packed
 * @property {[number, number, number][]} palette
 * @property {Opening[]} openings
 * @property {{name: string, attempts: {opening: number, steps: Step[]}[]}[]} runs The certified
 *   one comes first.
 *
 * @typedef {object} Moment What the replay shows at one time.
 * @property {number} run
 * @property {number} index Its place among the moments of its run.
 * @property {number} attempt From 1.
 * @property {Opening} opening
 * @property {Step[]} steps Of the whole attempt.
 * @property {number} taken How many of them have been played.
 * @property {Step | undefined} step The latest of those.
 *
 * @typedef {{name: string, moments: Moment[]}} Run
 * @typedef {{palette: Packed["palette"], runs: Run[]}} Film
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
  const runs = packed.runs.map(({ name, attempts }, run) => {
    /** @type {Moment[]} */
    const moments = [];
    for (const [before, { opening, steps }] of attempts.entries()) {
      const attempt = { run, attempt: before + 1, opening: packed.openings[opening], steps };
      for (let taken = 0; taken <= steps.length; taken++) {
        moments.push({ ...attempt, index: moments.length, taken, step: steps[taken - 1] });
      }
    }
    return { name, moments };
  });
  return { palette: packed.palette, runs };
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

/**
 * The end of an address that points at a moment.
 * @param {Film} film
 * @param {Moment} moment
 * @returns {string}
 */
export function linkTo(film, { run, attempt, taken }) {
  return `#run=${encodeURIComponent(film.runs[run].name)}&attempt=${attempt}&step=${taken}`;
}

/**
 * The moment that the end of an address points at. With no run named, it is in the first.
 * @param {Film} film
 * @param {string} hash
 * @returns {Moment | undefined}
 */
export function linked(film, hash) {
  const fields = new URLSearchParams(hash.slice(1));
  if (!fields.has("step")) return undefined;
  const name = fields.get("run") ?? film.runs[0].name;
  const attempt = Number(fields.get("attempt") ?? 1);
  const taken = Number(fields.get("step"));
  const moments = film.runs.find((run) => run.name === name)?.moments;
  return moments?.find((moment) => moment.attempt === attempt && moment.taken === taken);
}

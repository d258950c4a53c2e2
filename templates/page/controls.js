// Ties the buttons and keys to the replay. Buttons outside it are hidden until then.

import { part } from "./screen.js";

/** @import {Player} from "./player.js" */

/** @param {Player} player */
export function bindControls(player) {
  const scrub = part("scrub", HTMLInputElement);
  const run = part("run", HTMLSelectElement);
  const marked = part("marked", HTMLInputElement);
  part("play").onclick = () => player.toggle();
  part("screen").onclick = () => player.toggle();
  part("back").onclick = () => player.step(-1);
  part("forward").onclick = () => player.step(1);
  part("forget").onclick = () => {
    player.jump(player.moment);
    focusPlayer();
  };
  scrub.oninput = () => player.go(player.moments[scrub.valueAsNumber]);
  run.onchange = () => {
    player.jump(player.film.runs[run.selectedIndex].moments[0], "");
    bringIntoView();
  };
  marked.onchange = () => part("player").classList.toggle("unmarked", !marked.checked);
  for (const button of document.querySelectorAll("button")) {
    const { level, find } = button.dataset;
    if (!level && !find) continue;
    button.hidden = false;
    button.onclick = () => {
      if (find) {
        player.watch(find);
        focusPlayer();
      } else {
        player.goToLevel(Number(level));
      }
      bringIntoView();
    };
  }
}

/** @param {Player} player */
export function bindKeys(player) {
  // Space presses the button that has the focus, until that has been used to pick a level or the
  // arrows have moved on from there. Then it plays.
  let isSteering = false;
  document.addEventListener("focusin", () => {
    isSteering = false;
  });
  document.addEventListener("click", ({ target }) => {
    isSteering = target instanceof Element && target.closest("[data-level]") !== null;
  });
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !isInView()) return;
    const target = event.target instanceof Element ? event.target : document.body;
    const ownsSpace = !isSteering && target.matches("button, select, summary, [type=checkbox]");
    if (event.key === " " && !ownsSpace) {
      if (!event.repeat) player.toggle();
    } else if (["ArrowLeft", "ArrowRight"].includes(event.key) && !target.matches("select, pre")) {
      player.step(event.key === "ArrowLeft" ? -1 : 1);
      isSteering = true;
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** A control that was pointed at would keep the focus, and take the keys for itself. */
export function releasePointedControls() {
  const player = part("player");
  let pointed = false;
  for (const kind of ["pointerdown", "keydown"]) {
    player.addEventListener(kind, () => {
      pointed = kind === "pointerdown";
    });
  }
  for (const [kind, controls] of [
    ["click", "button"],
    ["change", "input, select"],
  ]) {
    player.addEventListener(kind, ({ target }) => {
      if (pointed && target instanceof Element && target.closest(controls)) focusPlayer();
    });
  }
}

export function focusPlayer() {
  part("player").focus({ preventScroll: true });
}

/** @returns {boolean} Whether a third of the screen can be seen, or it fills a third of the window. */
function isInView() {
  const { top, bottom, height } = part("screen").getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 3;
}

/** Scrolls, unless the screen, its controls and its caption can all be seen. */
export function bringIntoView() {
  const [player, screen, caption] = ["player", "screen", "remark"].map((id) =>
    part(id).getBoundingClientRect(),
  );
  const top = Math.max(part("sections").getBoundingClientRect().bottom, 0);
  if (player.top < top || Math.max(screen.bottom, caption.bottom) > innerHeight) {
    part("player").scrollIntoView();
  }
}

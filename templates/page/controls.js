// Ties the buttons, keys and links to the replay. Buttons outside it are hidden until then.

import { linked, unpackFilm } from "./film.js";
import { Player } from "./player.js";
import { part } from "./screen.js";

/** @param {Player} player */
function bindControls(player) {
  const scrub = part("scrub", HTMLInputElement);
  const run = part("run", HTMLSelectElement);
  const marked = part("marked", HTMLInputElement);
  part("play").onclick = () => player.toggle();
  part("screen").onclick = () => player.toggle();
  part("back").onclick = () => player.step(-1);
  part("forward").onclick = () => player.step(1);
  part("earlier").onclick = () => player.stepFound(-1);
  part("later").onclick = () => player.stepFound(1);
  part("forget").onclick = () => player.find(undefined);
  scrub.oninput = () => player.go(player.moments[scrub.valueAsNumber]);
  run.onchange = () => player.go(player.film.runs[run.selectedIndex].moments[0]);
  marked.onchange = () => part("player").classList.toggle("unmarked", !marked.checked);
  for (const button of document.querySelectorAll("button")) {
    const { level, find } = button.dataset;
    if (level) button.onclick = () => player.goToLevel(Number(level));
    if (find) {
      button.hidden = false;
      button.onclick = () => {
        player.find(find);
        bringIntoView();
      };
    }
  }
}

/** @param {Player} player */
function bindKeys(player) {
  document.addEventListener("keydown", (event) => {
    if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !isInView()) return;
    const target = event.target instanceof Element ? event.target : document.body;
    if (event.key === " " && !target.matches("button, select, summary, [type=checkbox]")) {
      if (!event.repeat) player.toggle();
    } else if (["ArrowLeft", "ArrowRight"].includes(event.key) && !target.matches("select, pre")) {
      player.step(event.key === "ArrowLeft" ? -1 : 1);
    } else {
      return;
    }
    event.preventDefault();
  });
}

/** A control that was pointed at would keep the focus, and take the keys for itself. */
function releasePointedControls() {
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
      if (pointed && target instanceof Element && target.closest(controls)) {
        player.focus({ preventScroll: true });
      }
    });
  }
}

/** @returns {boolean} Whether a third of the screen can be seen, or it fills a third of the window. */
function isInView() {
  const { top, bottom, height } = part("screen").getBoundingClientRect();
  return Math.min(bottom, innerHeight) - Math.max(top, 0) > Math.min(height, innerHeight) / 3;
}

function bringIntoView() {
  part("player").scrollIntoView({ block: "nearest" });
  part("player").focus({ preventScroll: true });
}

/** @param {Player} player */
function bindLinks(player) {
  /** @param {string} hash */
  const follow = (hash) => {
    const moment = linked(player.film, hash);
    if (!moment) return;
    player.go(moment);
    bringIntoView();
  };
  addEventListener("hashchange", () => follow(location.hash));
  // A link to the present address changes nothing, though the replay may have moved on.
  document.addEventListener("click", ({ target }) => {
    const link = target instanceof Element ? target.closest("a") : null;
    if (link?.href === location.href) follow(link.hash);
  });
  follow(location.hash);
}

function bindCopyButtons() {
  for (const shell of document.querySelectorAll(".shell")) {
    const [commands, button] = [shell.querySelector("pre"), shell.querySelector("button")];
    // Browsers give no clipboard to a page that came over plain HTTP.
    if (!commands || !button || !navigator.clipboard) continue;
    button.hidden = false;
    button.onblur = () => button.replaceChildren("Copy");
    button.onclick = () =>
      navigator.clipboard.writeText(commands.textContent ?? "").then(
        () => button.replaceChildren("Copied"),
        () => getSelection()?.selectAllChildren(commands),
      );
  }
}

bindCopyButtons();
const player = new Player(await unpackFilm(part("film").textContent ?? ""));
bindControls(player);
bindKeys(player);
releasePointedControls();
bindLinks(player);

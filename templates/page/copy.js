// The buttons that copy the seal and the commands, and the link that copies itself.

import { part } from "./screen.js";

/**
 * Browsers give no clipboard to a page that came over plain HTTP, and may refuse it to any.
 * @param {HTMLElement} control
 * @param {() => string} text
 * @param {() => string} instead Does what else it can, and says so.
 */
function bindCopy(control, text, instead) {
  const label = control.textContent ?? "";
  /** @type {number | undefined} */
  let timer;
  control.hidden = false;
  control.setAttribute("aria-live", "polite");
  control.onclick = async (event) => {
    event.preventDefault();
    try {
      await navigator.clipboard.writeText(text());
      control.replaceChildren("Copied");
    } catch {
      control.replaceChildren(instead());
    }
    clearTimeout(timer);
    timer = setTimeout(() => control.replaceChildren(label), 3000);
  };
}

export function bindCopying() {
  for (const box of document.querySelectorAll(".copyable")) {
    const [text, button] = [box.firstElementChild, box.querySelector("button")];
    if (!text || !button) continue;
    const select = () => {
      getSelection()?.selectAllChildren(text);
      return "Selected";
    };
    bindCopy(button, () => text.textContent ?? "", select);
  }
  const link = part("link", HTMLAnchorElement);
  const show = () => {
    history.replaceState(link.hash, "", link.href);
    return "Copy it from the address bar";
  };
  bindCopy(link, () => link.href, show);
}

import { Address } from "./address.js";
import { bindControls, bindKeys, releasePointedControls } from "./controls.js";
import { bindCopying } from "./copy.js";
import { unpackFilm } from "./film.js";
import { Player } from "./player.js";
import { part } from "./screen.js";

bindCopying();
const player = new Player(await unpackFilm(part("film").textContent ?? ""));
bindControls(player);
bindKeys(player);
releasePointedControls();
new Address(player);

// Class. All that a link carries is after the #, which a browser sends to no host.
import { isRemote } from "../api.js";
import { element } from "../dom.js";
import { text } from "../words.js";
import { showHome } from "./home.js";
import { showHost } from "./host.js";
import { openChallenge, openResult } from "./opening.js";
import { deadEnd } from "./parts.js";
import { showPupil } from "./pupil.js";
import { showRacer } from "./racer.js";
import { tabletop } from "./seat.js";

/** @typedef {(stage: HTMLElement, given: string, signal: AbortSignal) => void} Screen */

/** @type {Screen} */
const noRaces = (stage) => stage.append(deadEnd(text("page_class.no_races")));

/** By the field of the address that asks for each. @type {Record<string, Screen>} */
const SCREENS = {
  play: showPupil,
  result: openResult,
  challenge: openChallenge,
  room: isRemote ? showRacer : noRaces,
  host: isRemote ? showHost : noRaces,
};

const stage = element("div", { class: "stage" });
let visit = new AbortController();

/** @param {HTMLElement} section */
export function start(section) {
  section.append(tabletop, stage);
}

/** @param {URLSearchParams} query */
export function show(query) {
  hide();
  visit = new AbortController();
  stage.replaceChildren();
  scrollTo(0, 0);
  const name = Object.keys(SCREENS).find((name) => query.has(name));
  if (name) {
    const given = query.get(name)?.replace(/[^\p{L}\d]+$/u, ""); // a sentence's full stop, perhaps
    SCREENS[name](stage, given ?? "", visit.signal);
  } else if (query.size) stage.append(deadEnd(text("page_class.bad_address")));
  else showHome(stage, visit.signal);
}

export function hide() {
  visit.abort();
}

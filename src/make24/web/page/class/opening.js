// A teacher opens a link: to a challenge, or to one pupil's result.
import { nextHome } from "../address.js";
import { element, field, sentence } from "../dom.js";
import { Asking } from "../solve/asking.js";
import { text } from "../words.js";
import { challengeWith, keepChallenge } from "./keeping.js";
import { deadEnd, formOf, hashOf } from "./parts.js";
import { showTeacher } from "./teacher.js";

/** @typedef {import("./shapes.js").Challenge} Challenge */

/** Takes a challenge's link, on a computer where it was not set. @param {(challenge: Challenge) => void} onChallenge */
export function linkForm(onChallenge) {
  const asking = new Asking();
  const box = element("input", { name: "link", required: true, autocomplete: "off" });
  const open = () =>
    asking.ask("links", { pasted: box.value }, text("page_play.waiting"), (found) => {
      if (found.challenges.length) onChallenge(found.challenges[0]);
      else asking.refuse(sentence(found.problems[0] ?? text("page_class.no_challenge")));
    });
  const controls = [
    field(text("page_class.link"), box),
    element("button", {}, text("page_play.open")),
  ];
  return element("div", {}, formOf("open-link", open, ...controls), asking.node);
}

/** @param {HTMLElement} stage @param {AbortSignal} signal @param {(found: any) => void} use */
function readAddress(stage, signal, use) {
  const asking = new Asking();
  stage.replaceChildren(asking.node);
  signal.addEventListener("abort", () => asking.clear());
  asking.ask("links", { pasted: location.hash }, text("page_play.waiting"), (found) => {
    if (found.challenges.length || found.results.length) use(found);
    else
      stage.replaceChildren(
        deadEnd(sentence(found.problems[0] ?? text("page_class.no_challenge"))),
      );
  });
}

/** @param {HTMLElement} stage @param {string} _token @param {AbortSignal} signal */
export function openChallenge(stage, _token, signal) {
  readAddress(stage, signal, ({ challenges }) =>
    showTeacher(stage, challenges[0], signal).refresh(),
  );
}

/** @param {HTMLElement} stage @param {string} token @param {AbortSignal} signal */
export function openResult(stage, token, signal) {
  readAddress(stage, signal, async ({ results: [{ name, challenge_id: id }] }) => {
    const challenge = challengeWith(id);
    if (challenge) {
      const settle = () =>
        signal.aborted || history.replaceState(null, "", hashOf({ challenge: challenge.token }));
      return showTeacher(stage, challenge, signal).add(location.hash, settle);
    }
    const home = await nextHome();
    if (signal.aborted) return;
    if (home) return location.replace(home);
    const form = linkForm((given) => {
      keepChallenge(given);
      openResult(stage, token, signal);
    });
    stage.replaceChildren(deadEnd(text("page_class.unknown_challenge", { name }), form));
  });
}

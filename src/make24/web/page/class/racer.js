// A pupil in a live race. The server keeps the game, and this browser only a token for it.
import { element, sentence } from "../dom.js";
import { figure } from "../play/parts.js";
import { now, take } from "../play/session.js";
import { text } from "../words.js";
import { joinPanel, plainCode } from "./joining.js";
import { randomToken, seatIn } from "./keeping.js";
import { decoyWarning, fault, heading, panel } from "./parts.js";
import { reviewPanel, Seat, scorePanel } from "./seat.js";
import { lostSign, watch } from "./watching.js";

/**
 * @typedef {object} Own
 * @property {string} name
 * @property {string} [gone]
 * @property {number} [place]
 * @property {number} [players]
 * @property {import("./shapes.js").Review | null} [review]
 * @property {import("../play/screen.js").Screen | null} [screen]
 * @typedef {import("./shapes.js").Race & Own} View
 */

/** @param {View} view */
function lobby({ name, about }) {
  const words = element("p", { role: "status" }, text("page_class.wait_for_start"));
  return panel(text("page_class.you_are_in", { name }), words, decoyWarning(about));
}

/** A pupil's own answers stay out of sight while others still race. @param {View} view @param {import("./shapes.js").Review} review */
function ending({ phase, about, place, players }, review) {
  if (phase !== "over")
    return [
      scorePanel(review, about.count),
      element("p", { role: "status" }, text("page_class.wait_for_end")),
    ];
  const rank = place ? [figure(text("page_class.place"), `${place}/${players}`)] : [];
  return [scorePanel(review, about.count, ...rank), reviewPanel(review)];
}

/** @param {HTMLElement} stage @param {string} given the room's code @param {AbortSignal} signal */
export function showRacer(stage, given, signal) {
  const code = plainCode(given);
  const kept = seatIn(code);
  if (!kept) return stage.append(joinPanel(code));
  const { token, hasJoined } = kept;
  const sign = lostSign();

  /** @param {View} view */
  function draw(view) {
    if (view.gone) seat.show(joinPanel(code, hasJoined ? fault(sentence(view.gone)) : ""));
    else if (view.phase === "waiting") seat.show(heading(view.about), lobby(view), sign);
    else if (view.review) seat.show(heading(view.about), ...ending(view, view.review), sign);
    else seat.show();
  }

  /** @param {View} view */
  function save(view) {
    if (view.screen) view.screen.at = now(); // this device's clock may not be the server's
    draw(view);
  }

  /** @type {import("./seat.js").Game["take"]} */
  function takeOnce(action, context) {
    const body = { token, press: randomToken() };
    return take(action, context, {
      route: "race/act",
      stored: () => "",
      request: () => body,
      save,
    });
  }

  const seat = new Seat(stage, { take: takeOnce, startAfresh() {} }, signal);
  seat.show(sign);
  watch("race/wait", token, { signal, sign }, (view) => {
    if (view.gone || view.phase === "waiting") return draw(view);
    // Not `look`, which would count one that is already on its way, from before this change.
    seat.controls.presses.insist((context) => seat.controls.send({ kind: "look" }, context));
  });
}

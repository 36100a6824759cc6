// A challenge that came by a link: a name, the puzzles, and then a result link to send back.
import { ownAddress } from "../address.js";
import { Refused } from "../api.js";
import { button, element, field, say } from "../dom.js";
import { LOOK } from "../play/controls.js";
import { Damaged, take } from "../play/session.js";
import { erase, isSaved, playerIn, read, write } from "../store.js";
import { text } from "../words.js";
import { deskKey, onOtherTab } from "./keeping.js";
import {
  buttons,
  copyable,
  deadEnd,
  decoyWarning,
  formOf,
  hashOf,
  heading,
  nameBox,
  named,
  panel,
} from "./parts.js";
import { reviewPanel, Seat, scorePanel } from "./seat.js";

/**
 * @typedef {object} Reply
 * @property {object} desk
 * @property {object | null} screen
 * @property {import("./shapes.js").About} about
 * @property {import("./shapes.js").Review | null} review
 * @property {{name: string, token: string}[]} earlier
 */

/** @param {string} token @param {string} name */
const resultLink = (token, name) =>
  copyable(ownAddress + hashOf({ result: token }), text("page_class.result_of", { name }));

/** @param {Reply} reply */
function earlierPanel({ earlier }) {
  const links = earlier.flatMap(({ name, token }) => [named(name), resultLink(token, name)]);
  return links.length ? panel(text("page_class.earlier"), ...links) : "";
}

/** @param {Seat} seat @param {Reply} reply */
function welcome(seat, reply) {
  const name = nameBox();
  const status = element("p", { class: "status full", role: "status" });
  const begin = () =>
    seat
      .send({ kind: "begin", name: name.value })
      .catch((error) => say(status, error.message, "wrong"));
  const start = element("button", { class: "primary full" }, text("page_play.start"));
  const nameField = field(text("page_class.your_name"), name, "full");
  const terms = text(reply.about.seconds ? "page_class.terms_timed" : "page_class.terms");
  const form = formOf("begin", begin, nameField, start, status);
  seat.show(
    heading(reply.about),
    panel(text("page_class.ready"), element("p", {}, terms), decoyWarning(reply.about), form),
    earlierPanel(reply),
  );
  name.focus();
}

/** @param {Seat} seat @param {Reply} reply @param {import("./shapes.js").Review} review @param {string} key */
function farewell(seat, reply, review, key) {
  const handOver = () => seat.controls.act({ kind: "hand_over" });
  seat.show(
    heading(reply.about),
    scorePanel(review, reply.about.count),
    panel(
      text("page_class.send_back"),
      resultLink(review.pupil.token, review.pupil.name),
      isSaved(key) ? "" : element("p", { class: "warning" }, text("page_class.copy_now")),
    ),
    reviewPanel(review),
    earlierPanel(reply),
    buttons(button(text("page_class.hand_over"), handOver, { id: "hand-over" })),
  );
}

/** @param {HTMLElement} stage @param {string} challenge its token @param {AbortSignal} signal */
export function showPupil(stage, challenge, signal) {
  const key = deskKey(challenge);
  let shown = "";

  /** @param {Reply} reply */
  function draw(reply) {
    const next = JSON.stringify([Boolean(reply.screen), reply.review, reply.earlier]);
    if (next === shown) return; // or a name that is half typed would be lost
    shown = next;
    if (reply.review) farewell(seat, reply, reply.review, key);
    else if (reply.screen) seat.show();
    else welcome(seat, reply);
  }

  /** @type {import("../play/session.js").Keeper} */
  const keeper = {
    route: "attempt",
    stored: () => read(key) ?? "null",
    request: (stored, now) => ({ challenge, desk: playerIn(stored), now }),
    save(reply) {
      if (reply.screen || reply.earlier.length) write(key, JSON.stringify(reply.desk));
      draw(reply);
    },
  };
  const startAfresh = () => {
    write(`${key}.damaged`, keeper.stored());
    erase(key);
  };
  const seat = new Seat(stage, { take: (...given) => take(...given, keeper), startAfresh }, signal);

  /** It saves nothing, or two tabs would answer each other for ever. */
  const follow = () =>
    seat.controls.presses.insist(async (context) => {
      const screen = await take(LOOK, context, { ...keeper, save: draw });
      if (screen) seat.controls.table.show(screen);
    });
  onOtherTab((changed) => changed === key && follow(), signal);
  seat.show();
  seat.send(LOOK).catch((error) => {
    if (error instanceof Damaged)
      seat.controls.look(); // which offers a way out
    else if (error instanceof Refused) seat.show(deadEnd(error.message));
    else throw error;
  });
}

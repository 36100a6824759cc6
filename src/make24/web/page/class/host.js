// The host's screen: how to join, and a scoreboard. It never shows a puzzle.
import { button, element, sentence, span } from "../dom.js";
import { clock, openDialog } from "../play/parts.js";
import { Asking } from "../solve/asking.js";
import { text } from "../words.js";
import { invitation } from "./invitation.js";
import {
  eraseRoom,
  hostedRoom,
  keepChallenge,
  keepResults,
  keepRoom,
  randomToken,
  roomsOf,
} from "./keeping.js";
import {
  aside,
  buttons,
  confirmThat,
  deadEnd,
  hashOf,
  heading,
  linkButton,
  named,
} from "./parts.js";
import { lostSign, watch } from "./watching.js";

/**
 * @typedef {import("./shapes.js").Racer} Racer
 * @typedef {import("./shapes.js").Race & {players: Racer[], seconds_left: number | null}} View
 * @typedef {(command: string, player?: number) => void} Command
 */

const TICK = 200; // ms

/** The token of a room that was asked for, so that asking twice opens one. @type {Map<string, string>} */
const opening = new Map();

/** @param {import("./shapes.js").Challenge} challenge @param {Asking} asking */
export function openRace(challenge, asking) {
  const token = opening.get(challenge.id) ?? randomToken();
  opening.set(challenge.id, token);
  const body = { token, challenge: challenge.token };
  asking.ask("race/open", body, text("page_play.waiting"), ({ code }) => {
    opening.delete(challenge.id);
    keepChallenge(challenge);
    keepRoom({ code, token, challenge });
    location.hash = hashOf({ host: code });
  });
}

/** Those whose results are not yet in its table. @param {import("./shapes.js").Challenge} challenge */
export const linksToRaces = (challenge) =>
  roomsOf(challenge.id)
    .filter((room) => !room.isCollected)
    .map(({ code }) =>
      linkButton(text("page_class.back_to_race", { code }), hashOf({ host: code })),
    );

/** @param {Racer} player @param {Command} command */
function openPlayer({ id, name }, command) {
  /** @param {string} kind @param {string} label @param {string} effect */
  function choice(kind, label, effect) {
    const choose = () => {
      dialog.close();
      command(kind, id);
    };
    return element("div", {}, button(label, choose, { id: kind }), aside(effect));
  }
  const dialog = openDialog(
    name,
    choice("release", text("page_class.release"), text("page_class.release_effect")),
    choice("remove", text("page_class.remove_player"), text("page_class.remove_effect")),
  );
}

/** Each player keeps one row, so that a tap or the focus is not lost when the order changes. */
class Scoreboard {
  node = element("ol", { id: "scoreboard", "aria-label": text("page_class.scoreboard") });
  /** @type {Map<number, {item: HTMLElement, face: HTMLElement, shown: string}>} */
  #rows = new Map();

  /** @param {Command} command */
  constructor(command) {
    this.command = command;
  }

  /** @param {View} view */
  show({ players, about, phase }) {
    this.node.className = phase;
    const present = new Set(players.map(({ id }) => id));
    for (const [id, { item }] of this.#rows) if (!present.has(id)) item.remove();
    for (const [place, player] of players.entries()) {
      const row = this.#rows.get(player.id) ?? this.#newRow(player);
      if (row.shown !== JSON.stringify(player)) this.#fill(row.face, player, about.count);
      row.shown = JSON.stringify(player);
      if (this.node.children[place] !== row.item)
        this.node.insertBefore(row.item, this.node.children[place] ?? null);
    }
  }

  /** @param {Racer} player */
  #newRow(player) {
    const face = button("", () => openPlayer(player, this.command));
    const row = { item: element("li", {}, face), face, shown: "" };
    this.#rows.set(player.id, row);
    return row;
  }

  /** @param {HTMLElement} face @param {Racer} player @param {number} count */
  #fill(face, { name, points, solved, done, is_over, is_released }, count) {
    face.style.setProperty("--done", `${(100 * done) / count}%`);
    face.classList.toggle("released", Boolean(is_released));
    face.replaceChildren(
      span("name", named(name)),
      span("solved", `${solved}/${count}`),
      element("b", { class: "points" }, String(points)),
    );
    if (is_over) face.children[1].prepend(span("flag", text("page_class.finished")), " ");
  }
}

/** @param {string} code */
const joining = (code) =>
  invitation(hashOf({ room: code }), (address) => [
    aside(text("page_class.go_to")),
    element(
      "p",
      { id: "race-address" },
      address.replace(/^http:\/\//, ""),
      element("wbr"),
      "#class",
    ),
    aside(text("page_class.room_code")),
    element("p", { id: "room-code" }, code),
  ]);

/** @param {HTMLElement} stage @param {string} code @param {AbortSignal} signal */
export function showHost(stage, code, signal) {
  const room = hostedRoom(code);
  if (!room) return stage.append(deadEnd(text("page_class.not_host")));
  const { token, challenge } = room;
  const showResults = () => location.replace(hashOf({ challenge: challenge.token }));
  if (room.isCollected) return showResults();

  const [asking, collecting, sign] = [new Asking(), new Asking(), lostSign()];
  /** @type {Command} */
  const command = (command, player = 0) =>
    asking.ask("race/command", { token, command, player }, text("page_play.waiting"), () => {});
  const scoreboard = new Scoreboard(command);
  const start = button(text("page_class.start_race"), () => command("start"), {
    id: "start-race",
    class: "primary",
  });
  const endRace = () =>
    confirmThat(text("page_class.end_race"), text("page_class.end_warning"), () => command("end"));
  const end = button(text("page_class.end_race"), endRace, { id: "end-race" });
  const count = element("h3", { id: "player-count" });
  const timer = element("b", { id: "race-clock", role: "timer" });
  const race = element(
    "div",
    { class: "race" },
    element("div", { class: "panel stack" }, heading(challenge), joining(code)),
    element(
      "div",
      { class: "panel stack" },
      buttons(count, timer, start, end),
      ...[sign, asking.node, collecting.node, scoreboard.node],
    ),
  );
  start.hidden = end.hidden = true;
  stage.append(race);

  /** @type {number | null} */
  let endsAt = null;
  const tick = () => {
    const left = endsAt === null ? null : Math.ceil((endsAt - performance.now()) / 1000);
    timer.textContent = left === null ? "" : clock(Math.max(left, 0));
  };
  const ticking = setInterval(tick, TICK);
  signal.addEventListener("abort", () => {
    clearInterval(ticking);
    collecting.clear();
  });

  const collect = () =>
    collecting.ask("race/results", { token }, text("page_class.marking"), ({ results }) => {
      keepChallenge(challenge);
      keepResults(challenge.id, results);
      keepRoom({ ...room, isCollected: true });
      showResults();
    });

  watch("race/host", token, { signal, sign }, (view) => {
    if (view.gone) {
      eraseRoom(code);
      return stage.replaceChildren(deadEnd(sentence(view.gone)));
    }
    race.dataset.phase = view.phase;
    start.hidden = view.phase !== "waiting";
    end.hidden = view.phase !== "racing";
    count.textContent = text("page_class.players", { count: view.players.length });
    endsAt = view.seconds_left === null ? null : performance.now() + 1000 * view.seconds_left;
    tick();
    scoreboard.show(view);
    if (view.phase === "over") collect();
  });
}

// Play's table as a pupil has it, by link or in a race. Other screens can stand in its place.
import { button, element } from "../dom.js";
import { Controls } from "../play/controls.js";
import { figure } from "../play/parts.js";
import { text } from "../words.js";
import { confirmThat, named, panel } from "./parts.js";
import { workList } from "./work.js";

/** @typedef {Pick<import("../play/controls.js").Game, "take" | "startAfresh">} Game */

export const tabletop = element("div", { hidden: true });
/** @type {Game} */
let game;

const finish = () =>
  confirmThat(text("page_class.finish"), text("page_class.finish_warning"), () =>
    controls.act({ kind: "finish" }),
  );

const controls = new Controls(tabletop, {
  take: (action, context) => game.take(action, context),
  startAfresh: () => game.startAfresh(),
  tools: [button(text("page_class.finish"), finish, { id: "finish" })],
});

export class Seat {
  /** @param {HTMLElement} stage @param {Game} played @param {AbortSignal} signal */
  constructor(stage, played, signal) {
    this.stage = stage;
    this.signal = signal;
    this.controls = controls;
    game = played;
    controls.table.felt.classList.add("empty");
    tabletop.hidden = false;
    signal.addEventListener("abort", () => {
      this.#leaveTable();
      tabletop.hidden = true;
    });
  }

  /** With no content, the table. @param {(Node | string)[]} content */
  show(...content) {
    if (this.signal.aborted) return;
    this.stage.replaceChildren(...content);
    tabletop.classList.toggle("away", content.length > 0);
    if (content.length) this.#leaveTable();
    else controls.isShown = true;
  }

  /** A refusal is thrown, and not shown. @param {import("../play/screen.js").Action} action */
  send(action) {
    return new Promise((done, fail) =>
      controls.presses.insist((context) => controls.send(action, context).then(done, fail)),
    );
  }

  #leaveTable() {
    controls.isShown = false;
    controls.table.screen = null;
    controls.table.box.value = "";
  }
}

/** @param {import("./shapes.js").Review} review @param {number} count of puzzles @param {Node[]} more figures */
export function scorePanel({ pupil }, count, ...more) {
  const figures = element(
    "div",
    { class: "figures" },
    figure(text("page_play.points"), pupil.points),
    figure(text("page_play.solved"), `${pupil.solved}/${count}`),
    ...more,
  );
  const title = element("h3", {}, named(pupil.name));
  return element("div", { id: "my-score", class: "panel stack" }, title, figures);
}

/** @param {import("./shapes.js").Review} review */
export const reviewPanel = ({ pupil, puzzles }) =>
  panel(text("page_class.what_you_did"), workList(pupil, puzzles));

// Turns taps and keys into actions, sends them one at a time, and has the table draw each reply.
import { Refused } from "../api.js";
import { button, element, say } from "../dom.js";
import { text } from "../words.js";
import { commandIn, listenToKeys } from "./keys.js";
import { Presses } from "./presses.js";
import { Damaged } from "./session.js";
import { Table } from "./table.js";

/**
 * @typedef {import("./screen.js").Action} Action
 * @typedef {import("./presses.js").Context} Context
 * @typedef {object} Game
 * @property {(action: Action, context: Context) => Promise<import("./screen.js").Screen | null>} take
 * @property {() => void} startAfresh when what is stored cannot be read
 * @property {() => void} [onSettings]
 * @property {HTMLElement[]} [tools] in place of the buttons for sharing and settings
 */

const IN_ROUND = ["move", "undo", "hint", "claim", "skip", "again", "next"];
export const LOOK = { kind: "look" };
const TICK = 200; // ms
const ENDING_PAUSE = 2000; // ms, in case Python refuses

export class Controls {
  isShown = false;
  presses = new Presses((error) => this.#showTrouble(error));
  #trouble = element("p", { id: "trouble", class: "trouble", role: "alert", hidden: true });
  #isLooking = false;
  #nextEnding = 0;
  #game;

  /** @param {HTMLElement} section @param {Game} game */
  constructor(section, game) {
    this.#game = game;
    this.table = new Table(section, {
      act: (action) => this.act(action),
      onSign: (symbol) => this.#onSign(symbol),
      onAnswer: (typed) => this.#onAnswer(typed),
      onCard: (place) => this.#press((context) => this.#tapCard(place, context)),
      onSettings: () => game.onSettings?.(),
      tools: game.tools,
    });
    const { table } = this;
    section.classList.add("tabletop");
    section.append(element("div", { class: "notices" }, this.presses.sign, this.#trouble));
    listenToKeys({
      round: () => (this.isShown && !document.querySelector("dialog[open]") ? table.round : null),
      box: table.box,
      command: (kind) => this.act({ kind }),
      wantsSign: () => table.board.hasCardForSign || !this.presses.isIdle,
      sign: (symbol) => this.#onSign(symbol),
      moveFocus: (step) => this.#press(() => table.board.focus(step)),
      pickFocused: () => this.#press((context) => this.#tapCard(table.board.cursor, context)),
      putDown: () =>
        this.#press(() => {
          table.board.putDown();
          if (table.board.cursor === null) table.board.focus();
          table.showMessage();
        }),
    });
    document.addEventListener("visibilitychange", () => {
      if (this.isShown && !document.hidden) this.look();
    });
    setInterval(() => this.#endRun(), TICK);
  }

  /** @param {Action} action @param {Context} context */
  async send(action, context) {
    const sent = IN_ROUND.includes(action.kind)
      ? { ...action, position: this.table.screen?.position }
      : action;
    const screen = await this.#game.take(sent, context);
    if (action !== LOOK) this.#trouble.hidden = true;
    if (screen) this.table.show(screen, sent);
  }

  /** @param {Action} action */
  act(action) {
    /** @param {Context} context */
    const task = (context) => this.send(action, context);
    if (!IN_ROUND.includes(action.kind)) return this.presses.press(task);
    const isRepeated = this.presses.isSlow; // most likely pressed again for want of a reply
    if (!isRepeated && this.table.accepts(action.kind)) this.#press(task);
  }

  look() {
    if (this.#isLooking) return;
    this.#isLooking = true;
    this.presses.insist((context) =>
      this.send(LOOK, context).finally(() => {
        this.#isLooking = false;
      }),
    );
  }

  /** @param {string} words */
  warn(words) {
    this.#showTrouble(new Refused(words));
  }

  /** Python ends a run when it is next told the time. */
  #endRun() {
    if (!this.table.tick() || Date.now() < this.#nextEnding) return;
    this.#nextEnding = Date.now() + ENDING_PAUSE;
    this.look();
  }

  /** @param {Error} error */
  #showTrouble(error) {
    if (!(error instanceof Refused || error instanceof Damaged)) reportError(error);
    const trouble = this.#trouble;
    const afresh = () => {
      this.#game.startAfresh();
      trouble.hidden = true;
      this.look();
    };
    const way =
      error instanceof Damaged
        ? button(text("page_play.start_afresh"), afresh)
        : button(text("page_play.close"), () => trouble.toggleAttribute("hidden", true));
    trouble.replaceChildren(element("span", {}, error.message), way);
    trouble.hidden = false;
  }

  /** A press belongs to the puzzle that was showing, and lapses with it. @param {import("./presses.js").Task} task */
  #press(task) {
    const shown = () => `${this.table.screen?.round?.number} ${this.table.screen?.round?.is_over}`;
    const meant = shown();
    this.presses.press((context) => (shown() === meant ? task(context) : undefined));
  }

  /** @param {number | null} place @param {Context} context */
  async #tapCard(place, context) {
    const move = place === null ? null : this.table.board.tapCard(place);
    if (move) await this.send({ kind: "move", move }, context);
    else this.table.showMessage();
  }

  /** @param {string} symbol */
  #onSign(symbol) {
    this.#press(async (context) => {
      const move = this.table.board.moveOnOne(symbol);
      if (move) await this.send({ kind: "move", move }, context);
      else if (this.table.board.tapSign(symbol)) this.table.showMessage();
      else say(this.table.message, text("page_play.pick_first"));
    });
  }

  /** The box is emptied at once, so that Enter twice is one move. A wrong answer comes back. @param {string} typed */
  #onAnswer(typed) {
    const { table } = this;
    if (this.presses.isSlow) return;
    table.box.value = "";
    const kind = commandIn(typed);
    if (kind) return this.act({ kind });
    this.#press(async (context) => {
      const before = table.screen?.position;
      try {
        await this.send({ kind: "move", move: typed }, context);
      } finally {
        if (table.screen?.position === before && !table.box.value) {
          table.box.value = typed;
          table.box.select(); // so that it can be mended, or just typed over
        }
      }
    });
  }
}

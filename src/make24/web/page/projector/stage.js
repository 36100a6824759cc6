// Draws a screen from Python, large enough for the back of a room.
import { button, element, span } from "../dom.js";
import { maths, roundItems } from "../maths.js";
import { Board } from "../play/board.js";
import { celebrate, shake } from "../play/motion.js";
import { clock } from "../play/parts.js";
import { text } from "../words.js";
import { BUZZ_KEYS } from "./keys.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("./screen.js").Hand} Hand
 * @typedef {object} Listeners
 * @property {(name: string) => void} command
 * @property {(side: number) => void} buzz
 * @property {(place: number) => void} onCard
 * @property {(symbol: string) => void} onSign
 * @property {(typed: string) => void} onAnswer
 */

const SIZES = [1, 0.9, 0.8, 0.7, 0.6, 0.5, 0.4];
const SLACK = 4; // pixels by which letters may overhang their line

/** A class would not know these signs. @type {Record<string, string>} */
const WORDS = { "^": "page_play.power", "^^": "page_play.root" };

const LABELS = {
  back: "page_projector.back",
  forward: "page_projector.start",
  solution: "page_projector.solution",
  next: "page_projector.next",
  pause: "page_projector.pause",
  blank: "page_projector.blank",
  options: "page_play.settings",
  screen: "page_projector.full_screen",
  leave: "page_projector.leave",
  undo: "page_play.undo",
  claim: "page_play.claim",
  pass: "page_projector.pass",
  restart: "page_projector.restart",
  fresh: "page_projector.fresh",
};

/** @param {string} name its class @param {(Node | string)[]} children */
const part = (name, ...children) => element("div", { class: name }, ...children);

/** It answers to a finger as it lands, since two fingers at once make no click. @param {() => void} buzz */
function buzzer(buzz) {
  const node = button("", ({ detail }) => detail === 0 && buzz(), { class: "buzzer" });
  node.addEventListener("pointerdown", buzz);
  node.addEventListener("contextmenu", (event) => event.preventDefault());
  return node;
}

/** Only after a tap: the keyboard keeps its place. @param {MouseEvent} click */
function dropFocus({ target, detail }) {
  if (detail && target instanceof Element) target.closest("button")?.blur();
}

export class Stage {
  /** @type {Screen | null} */
  screen = null;
  #number = element("p", { class: "number" });
  #goal = element("h2");
  #rule = element("p", { class: "rule" });
  #timer = element("p", { class: "timer", role: "timer" });
  #middle = part("middle");
  #bar = part("bar");
  #ways = element("ul", { class: "other-ways" });
  #words = element("div", { class: "words", role: "status" });
  #keys = element("p", { class: "keys" });
  #blank;
  #buzzers;
  #finish;
  setup = part("before");
  box = element("input", {
    "aria-label": text("page_play.type"),
    placeholder: text("page_projector.type"),
    maxlength: 300,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  /** @param {HTMLElement} section @param {Listeners} listeners */
  constructor(section, listeners) {
    this.section = section;
    this.board = new Board(listeners);
    /** @param {[string, string]} entry @returns {[string, HTMLButtonElement]} */
    const command = ([name, label]) => [
      name,
      button(text(label), () => listeners.command(name), { "data-command": name }),
    ];
    this.buttons = Object.fromEntries(Object.entries(LABELS).map(command));
    /** @param {string} names */
    const buttons = (names) => names.split(" ").map((name) => this.buttons[name]);
    const enter = element("button", {}, text("page_play.enter"));
    const typed = element("form", {}, this.box, enter);
    typed.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.box.value.trim()) listeners.onAnswer(this.box.value.trim());
    });
    this.#buzzers = BUZZ_KEYS.map((_, side) => buzzer(() => listeners.buzz(side)));
    this.#finish = part("finish", ...buttons("restart fresh"));
    this.#blank = button("", () => listeners.command("blank"), {
      class: "blank",
      "aria-label": text("page_projector.unblank"),
      hidden: true,
    });
    this.#middle.append(this.setup, this.board.cards, this.#words, this.#ways, this.#finish);
    new ResizeObserver(() => this.#fit()).observe(this.#middle);
    section.append(
      part("top", this.#number, this.#goal, this.#timer, this.#rule, this.#bar),
      this.#buzzers[0],
      this.#middle,
      this.#buzzers[1],
      part("answering", this.board.signs, ...buttons("undo claim pass"), typed),
      part("controls", ...buttons("back forward solution next pause blank options screen leave")),
      this.#keys,
      this.#blank,
    );
    // A button that kept the focus would take the clicker's next Space or Enter for itself.
    section.addEventListener("click", dropFocus, { capture: true });
  }

  /** @param {Screen | null} screen null before there is a challenge */
  show(screen) {
    const before = this.screen;
    this.screen = screen;
    const { dataset, classList } = this.section;
    dataset.stage = screen?.stage ?? "ready";
    classList.toggle("duel", Boolean(screen?.sides.length) && dataset.stage !== "ready");
    classList.toggle("buzzed", Boolean(screen?.is_answering));
    this.#blank.hidden = !screen?.is_blank;
    this.#showHead(screen);
    this.#showControls(screen);
    this.#ways.replaceChildren(
      ...(screen?.ways ?? []).map((way) => element("li", { class: "fitted" }, maths(way))),
    );
    this.#showWords(screen);
    if (!screen) return;
    if (screen.hand) this.#showCards(screen, screen.hand, before);
    this.#showSides(screen);
    this.#fit();
    if (screen.position !== before?.position) this.box.value = "";
    if (screen.remark && screen.remark !== before?.remark) shake(this.#words);
    if (screen.is_won && before?.is_answering) celebrate(this.section);
  }

  /** @param {number} now by the show's clock @returns {boolean} whether an answer's time is up */
  tick(now) {
    const { timer, at = 0, is_answering = false } = this.screen ?? {};
    const left = timer ? Math.max(timer.left - (timer.is_ticking ? now - at : 0), 0) : 0;
    const words = left ? clock(Math.ceil(left)) : text("page_projector.time_up");
    this.#timer.textContent = timer ? words : "";
    this.#timer.classList.toggle("over", !left);
    this.#timer.dataset.note = left && !timer?.is_ticking ? text("page_projector.paused") : "";
    this.#bar.style.scale = `${timer ? left / timer.whole : 0} 1`;
    const onward = left ? "page_projector.resume" : "page_projector.more_time";
    const label = text(!timer || (left && timer.is_ticking) ? "page_projector.pause" : onward);
    if (this.buttons.pause.textContent !== label) this.buttons.pause.textContent = label;
    return is_answering && !left;
  }

  /** Tall fractions and long names shrink until they fit, since nobody can scroll a wall. */
  #fit() {
    for (const node of [this.#words, this.#ways]) {
      for (const size of SIZES) {
        node.style.setProperty("--size", `${size}`);
        if (node.scrollHeight <= node.clientHeight + SLACK) break;
      }
    }
  }

  /** @param {Screen | null} screen */
  #showHead(screen) {
    const { hand, number = 0, count = 0 } = screen ?? {};
    const total = count ? text("page_projector.puzzles", { count }) : "";
    const cards = screen?.stage === "ways" ? hand?.slots.map((slot) => slot?.text).join(" ") : "";
    this.#number.textContent = hand ? text("page_projector.number", { number, count }) : "";
    this.#goal.replaceChildren(
      ...(hand
        ? [text("page_play.make"), " ", maths(hand.target)]
        : [screen?.title || text("page_projector.title")]),
    );
    const signs = hand?.operations
      .map(({ sign }) => (sign in WORDS ? text(WORDS[sign]) : sign))
      .join(" ");
    this.#rule.textContent = hand ? [cards, hand.rule, signs].filter(Boolean).join(" · ") : total;
  }

  /** @param {Screen | null} screen */
  #showControls(screen) {
    const { stage = "ready", is_answering: isHeld = false, sides = [] } = screen ?? {};
    const enabled = {
      back: stage !== "ready" && !isHeld,
      forward: stage !== "end" && !isHeld,
      solution: screen?.is_thinking && !isHeld,
      next: screen?.hand && !isHeld,
      pause: screen?.timer,
      blank: screen,
      options: stage !== "ready",
    };
    for (const [name, isEnabled] of Object.entries(enabled)) {
      this.buttons[name].disabled = !isEnabled;
    }
    const label = screen && stage !== "ready" ? screen.forward : text("page_projector.start");
    this.buttons.forward.textContent = label;
    const keys = sides.length ? "page_projector.keys_of_duel" : "page_projector.keys";
    this.#keys.textContent = text(isHeld ? "page_projector.keys_to_answer" : keys);
  }

  /** @param {Screen | null} screen */
  #showWords(screen) {
    const { headline, remark, hints = [], hand, is_answering } = screen ?? {};
    /** @param {string} name @param {string} [words] */
    const line = (name, words) => (words ? element("p", { class: name }, words) : "");
    const rounds = element("ol", { class: "steps" }, ...roundItems(hand?.rounds ?? []));
    const told = is_answering ? [] : hints.map((hint) => line("hint", hint));
    this.#words.replaceChildren(
      line("remark", remark),
      line("headline", headline),
      ...told,
      hand?.rounds.length ? rounds : "",
      hand?.solution ? element("p", { class: "whole fitted" }, maths(hand.solution)) : "",
    );
  }

  /** @param {Screen} screen @param {Hand} hand @param {Screen | null} before */
  #showCards(screen, hand, before) {
    const { board } = this;
    board.cards.classList.toggle("tiles", !hand.is_playing_cards);
    if (!before?.hand || before.number !== screen.number) board.deal(hand);
    else if (JSON.stringify(hand.slots) !== JSON.stringify(before.hand.slots)) {
      const isOneOn = hand.rounds.length === before.hand.rounds.length + 1;
      board.show(hand, (isOneOn && hand.join) || undefined);
    } else if (screen.position !== before.position || screen.remark) board.putDown();
    for (const card of board.cards.querySelectorAll("button")) card.disabled = !screen.is_answering;
  }

  /** @param {Screen} screen */
  #showSides({ sides }) {
    for (const [place, { name, score, ...side }] of sides.entries()) {
      const node = this.#buzzers[place];
      const key = element("kbd", {}, BUZZ_KEYS[place].toUpperCase());
      node.replaceChildren(element("bdi", {}, name), " ", span("score", `${score}`), " ", key);
      const longest = Math.max(...name.split(" ").map((word) => word.length), name.length / 3);
      node.style.setProperty("--letters", `${longest}`);
      node.ariaDisabled = `${!side.can_buzz}`;
      node.classList.toggle("answers", side.is_answering);
      node.classList.toggle("missed", side.has_missed);
    }
  }
}

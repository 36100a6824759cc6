// Draws a screen from Python: the scores, the rules, the board and its controls, or a panel.
import { button, element, say, shape, span } from "../dom.js";
import { maths, roundItems } from "../maths.js";
import { text } from "../words.js";
import { Board } from "./board.js";
import { openDays, openHelp, openShare } from "./dialogs.js";
import { celebrate, chime, shake } from "./motion.js";
import { panelFor } from "./panels.js";
import { clock, dayName, figure, MODE_NAMES } from "./parts.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("./screen.js").Round} Round
 * @typedef {import("./screen.js").Action} Action
 * @typedef {object} Listeners
 * @property {(action: Action) => void} act
 * @property {(place: number) => void} onCard
 * @property {(symbol: string) => void} onSign
 * @property {(typed: string) => void} onAnswer
 * @property {() => void} onSettings
 * @property {HTMLElement[]} [tools] in place of the buttons for sharing and settings
 */

// For so many milliseconds, a tap was meant for what stood there before.
const DOUBLE_TAP = 400;
const SETTLE = 500;
const SETTLE_AFTER_RUN = 1200;
const HURRY_SECONDS = 10;
const FINGER = 30; // px between the two taps of a double tap

const ICONS = {
  help: "M12 2a10 10 0 1 0 0 20 10 10 0 0 0 0-20M9 9.5a3 3 0 1 1 4.5 2.6c-1 .6-1.5 1.1-1.5 2.1M12 17.3v.2",
  share: "M12 15V3M8 7l4-4 4 4M7 11H5v10h14V11h-2",
  days: "M4 5h16v16H4zM4 10h16M8 3v4M16 3v4",
  settings: "M3 6h18M3 12h18M3 18h18M8 3.5v5M16 9.5v5M10 15.5v5",
};

/** @param {keyof typeof ICONS} id @param {string} label @param {() => void} onClick */
function iconButton(id, label, onClick) {
  const icon = shape("svg", { viewBox: "0 0 24 24" }, shape("path", { d: ICONS[id] }));
  return button(icon, onClick, {
    id: `open-${id}`,
    class: "icon",
    "aria-label": label,
    title: label,
  });
}

/**
 * Turns buttons off for a time. With `untilStill`, it starts again at each tap or key.
 * @param {HTMLButtonElement[]} buttons @param {number} time
 * @param {{onReady?: () => void, untilStill?: boolean}} options
 */
function settle(buttons, time, { onReady, untilStill = false } = {}) {
  const listening = new AbortController();
  let timer = 0;
  const wait = () => {
    clearTimeout(timer);
    timer = setTimeout(() => {
      listening.abort();
      for (const node of buttons) node.disabled = false;
      onReady?.();
    }, time);
  };
  for (const node of buttons) node.disabled = true;
  for (const event of untilStill ? ["pointerdown", "keydown"] : []) {
    addEventListener(event, wait, { signal: listening.signal });
  }
  wait();
}

/**
 * After a tap on the panel, a second would land on whatever has taken its place.
 * @param {HTMLElement} felt @param {HTMLElement} panel
 */
function ignoreSecondTaps(felt, panel) {
  /** @type {MouseEvent | null} */
  let first = null;
  /** @param {MouseEvent} tap */
  const onTap = (tap) => {
    const isSoon = first && tap.timeStamp - first.timeStamp < DOUBLE_TAP;
    if (first && isSoon && Math.hypot(tap.x - first.x, tap.y - first.y) < FINGER) {
      tap.stopPropagation();
      tap.preventDefault();
    }
    const isByPointer = tap.detail > 0;
    first = isByPointer && tap.composedPath().includes(panel) ? tap : null;
  };
  felt.addEventListener("click", onTap, { capture: true });
}

/** A long hint gets smaller words before it gets a scroll bar. @param {HTMLElement} node */
function shrinkToFit(node) {
  for (const size of ["1em", ".88em", ".76em", ".66em"]) {
    node.style.setProperty("--size", size);
    if (node.scrollHeight <= node.clientHeight) return;
  }
}

/** @param {number | null} count */
function costOf(count) {
  if (count === null) return text("page_play.cost_share");
  return count ? text("page_play.cost", { count }) : text("page_play.free");
}

export class Table {
  /** @type {Screen | null} */
  screen = null;
  #panelShown = "";
  #modes = element("div", { class: "modes", role: "group", "aria-label": text("page_play.modes") });
  #left = element("p", { id: "score" });
  #goal = element("h2", { id: "goal" }, "make24");
  #right = element("p", { id: "streak" });
  #rule = element("p", { id: "rule" });
  #rounds = element("ol", {
    id: "rounds",
    class: "rounds",
    "aria-label": text("page_play.rounds"),
  });
  #panel = element("div", { id: "panel", hidden: true });
  message = element("p", { id: "message", role: "status" });
  #told = element("div", { class: "told" }, this.#rounds, this.message);
  box = element("input", {
    id: "answer",
    "aria-label": text("page_play.type"),
    placeholder: text("page_play.type_example"),
    maxlength: 300,
    autocomplete: "off",
    autocapitalize: "off",
    spellcheck: "false",
  });

  /** @param {HTMLElement} section @param {Listeners} listeners */
  constructor(section, listeners) {
    const { act } = listeners;
    this.act = act;
    this.board = new Board(listeners);
    /** @param {string} kind @param {string} label */
    const command = (kind, label) => button(label, () => act({ kind }), { id: kind });
    /** @type {Record<string, HTMLButtonElement>} */
    this.commands = {
      undo: command("undo", text("page_play.undo")),
      hint: command("hint", text("page_play.hint")),
      claim: command("claim", text("page_play.claim")),
      skip: command("skip", text("page_play.skip")),
    };
    const typed = element(
      "form",
      { class: "typed" },
      this.box,
      element("button", {}, text("page_play.enter")),
    );
    typed.addEventListener("submit", (event) => {
      event.preventDefault();
      if (this.box.value.trim()) listeners.onAnswer(this.box.value.trim());
    });
    this.share = iconButton("share", text("page_play.share"), () => {
      if (this.screen?.round) openShare(text("page_play.share"), this.screen.round.link);
    });
    this.days = iconButton("days", text("page_play.past_days"), () => {
      if (this.screen?.daily) openDays(this.screen.daily, (day) => act({ kind: "day", day }));
    });
    this.days.hidden = true;
    const help = iconButton("help", text("page_play.help"), openHelp);
    const settings = iconButton("settings", text("page_play.settings"), listeners.onSettings);
    const tools = listeners.tools ?? [this.days, this.share, settings];
    this.felt = element(
      "div",
      { class: "felt empty" },
      element("div", { class: "scores" }, this.#left, this.#goal, this.#right),
      element("div", { class: "rules" }, help, this.#rule, ...tools),
      this.board.cards,
      this.#told,
      this.board.signs,
      element("div", { class: "commands" }, ...Object.values(this.commands)),
      typed,
      this.#panel,
    );
    ignoreSecondTaps(this.felt, this.#panel);
    section.append(this.#modes, this.felt);
  }

  /** The round, if it can be played. */
  get round() {
    const round = this.screen?.round;
    return round && !round.is_over ? round : null;
  }

  /** @param {Screen} screen @param {Action} [action] what the player did in this tab */
  show(screen, action) {
    const before = this.screen;
    this.screen = screen;
    this.felt.classList.remove("empty");
    this.#showModes(screen);
    this.#showHead(screen);
    this.tick();
    if (screen.round) this.#showRound(screen, screen.round, before, action);
    this.#showPanel(screen, before);
    if (action && "position" in action) this.#react(screen, before);
  }

  /** Whether a command may be given now. A double tap buys one hint. @param {string} kind */
  accepts(kind) {
    const node = this.commands[kind];
    if (node?.disabled) return false;
    if (kind === "hint") {
      const hadFocus = node === document.activeElement;
      const onReady = () => hadFocus && document.activeElement === document.body && node.focus();
      settle([node], DOUBLE_TAP, { onReady });
    }
    return true;
  }

  /** Moves the clock of a run. @returns {boolean} whether its time is up */
  tick() {
    if (this.screen?.run?.state !== "live") return false;
    const left = this.screen.at + this.screen.run.seconds_left - Date.now() / 1000;
    this.#right.replaceChildren(
      figure(text("page_play.time_left"), clock(Math.max(Math.ceil(left), 0))),
    );
    this.#right.classList.toggle("hurry", left < HURRY_SECONDS);
    return left <= 0;
  }

  /** What Python said, or else what to do next. */
  showMessage() {
    const { round, screen } = this;
    if (!round || !screen) return;
    const { picked, operation } = this.board;
    const isTeaching = screen.is_first_visit && !round.message && !round.rounds.length;
    const step = picked === null ? "card" : operation ? "second" : "sign";
    const lesson = {
      card: "page_play.teach_card",
      sign: "page_play.teach_operation",
      second: "page_play.teach_second",
    };
    let idle = round.rounds.length ? "" : text("page_play.idle");
    if (isTeaching) idle = text(lesson[step], { target: round.target.text });
    else if (screen.is_first_visit && round.rounds.length === 1) idle = text("page_play.teach_on");
    this.felt.dataset.teach = isTeaching ? step : "";
    say(this.message, round.message || idle, round.message ? round.reply : "");
    shrinkToFit(this.#told);
  }

  /** @param {Screen} screen */
  #showModes({ mode, modes }) {
    if (this.#modes.children.length !== modes.length) {
      const buttons = modes.map((mode) =>
        button(text(MODE_NAMES[mode]), () => this.act({ kind: "enter", mode }), {
          "data-mode": mode,
        }),
      );
      this.#modes.replaceChildren(...buttons);
    }
    for (const node of this.#modes.children)
      node.ariaPressed = `${node.getAttribute("data-mode") === mode}`;
  }

  /** @param {Screen} screen */
  #showHead({ round, run, daily, tally, mode }) {
    const streak = figure(text("page_play.streak"), tally.streak);
    this.#left.replaceChildren(figure(text("page_play.score"), run ? run.points : tally.points));
    this.#right.replaceChildren(streak);
    this.#right.classList.remove("hurry");
    this.#goal.replaceChildren(
      ...(round ? [text("page_play.make"), " ", maths(round.target)] : [text(MODE_NAMES[mode])]),
    );
    this.share.hidden = !round || Boolean(daily);
    this.days.hidden = !daily;
    this.#rule.replaceChildren();
    if (!round) return;
    const notes = [round.rule];
    if (daily)
      notes.unshift(
        daily.day === daily.today ? text("page_play.today") : dayName(daily.day, daily.today),
        text("page_play.of_day", { number: daily.number, count: daily.count }),
      );
    if (run && tally.streak) notes.push(text("page_play.in_a_row", { count: tally.streak }));
    if (round.is_replay) notes.push(text("page_play.replay"));
    const level = text(round.level ? `level.${round.level}` : "page_play.any_level");
    this.#rule.append(span("level", level), " ", notes.join(" · "));
  }

  /** @param {Screen} screen @param {Round} round @param {Screen | null} before @param {Action} [action] */
  #showRound(screen, round, before, action) {
    const { undo, hint, claim, skip } = this.commands;
    if (round.number !== before?.round?.number || round.link !== before.round.link) {
      this.board.deal(round);
      if (before) this.box.value = "";
      if (before?.mode === screen.mode && action) settle([claim, skip, hint], SETTLE);
    } else if (screen.position !== before.position) {
      const isJoin =
        Array.isArray(action?.move) && round.rounds.length > before.round.rounds.length;
      this.board.show(
        round,
        isJoin ? /** @type {import("./screen.js").Join} */ (action?.move) : undefined,
      );
    } else if (action?.kind === "move") this.board.putDown();
    this.board.cards.classList.toggle(
      "tiles",
      Boolean(screen.looks.tiles) || !round.is_playing_cards,
    );
    this.#rounds.replaceChildren(...roundItems(round.rounds));
    undo.ariaDisabled = `${!round.can_undo}`;
    hint.replaceChildren(
      text("page_play.hint"),
      " ",
      element("small", {}, costOf(round.hint_cost)),
    );
    const value = round.near_miss?.text;
    skip.textContent = value ? text("page_play.keep", { value }) : text("page_play.skip");
    skip.classList.toggle("primary", Boolean(value));
    this.showMessage();
  }

  /** @param {Screen} screen @param {Screen | null} before */
  #showPanel(screen, before) {
    const { mode, round, run, daily, trouble } = screen;
    const shown = JSON.stringify([mode, round, run, daily, trouble]);
    if (shown === this.#panelShown) return;
    this.#panelShown = shown;
    const hadFocus = this.#panel.contains(document.activeElement);
    const content = panelFor(screen, this.act);
    this.#panel.replaceChildren(...(content ?? []));
    this.#panel.hidden = !content;
    this.felt.classList.toggle("resting", Boolean(content));
    if (!content) return hadFocus && this.board.focus();
    const buttons = [...this.#panel.querySelectorAll("button")];
    const focus = () =>
      document.activeElement === document.body && buttons[0].focus({ preventScroll: true });
    const isTimeUp = before?.run?.state === "live" && run?.state === "over";
    if (isTimeUp) settle(buttons, SETTLE_AFTER_RUN, { untilStill: true });
    else if (before?.mode === mode) settle(buttons, SETTLE, { onReady: focus });
  }

  /** @param {Screen} screen @param {Screen | null} before */
  #react({ round, position, looks }, before) {
    const hasMoved = position !== before?.position;
    const reply =
      round?.reply === "wrong" ? "wrong" : hasMoved && round?.reply === "won" ? "won" : null;
    if (reply === "wrong") shake(this.message);
    if (reply === "won") celebrate(this.felt);
    if (looks.sound && (reply || hasMoved)) chime(reply ?? "move");
  }
}

// The cards and the signs. It turns taps into joins, and knows no rule of the game.
import { button, element } from "../dom.js";
import { maths } from "../maths.js";
import { text } from "../words.js";
import { drawCard } from "./cards.js";
import { dealIn, slide } from "./motion.js";

/**
 * @typedef {import("./screen.js").Join} Join
 * @typedef {import("./screen.js").Operation} Operation
 * @typedef {Pick<import("./screen.js").Round, "slots" | "operations">} Hand
 */

const TALLEST = 1.38; // a card's height over its width
const SQUATTEST = 1.08;
const GAP = 0.09; // of a card's width
const USUAL_SIZE = 4;
/** These have no sign on the line. @type {Record<string, string>} */
const DRAWN = { "^": "power", "^^": "root", sqrt: "root" };

/** @param {Operation} operation */
function faceOf({ symbol, sign, name, arity }) {
  const parts = ["a", "b"].slice(0, arity).map((letter) => ({ kind: "number", text: letter }));
  return symbol in DRAWN ? maths({ text: name, maths: { kind: DRAWN[symbol], parts } }) : sign;
}

export class Board {
  /** @type {number | null} */
  picked = null;
  /** @type {string | null} */
  operation = null;
  /** A sign may follow a move at once, and then takes its result. @type {number | null} */
  #made = null;
  /** @type {HTMLButtonElement[]} */
  #cards = [];
  /** @type {Operation[]} */
  #operations = [];
  cards = element("div", { class: "cards", role: "group", "aria-label": text("page_play.cards") });
  signs = element("div", {
    class: "signs",
    role: "group",
    "aria-label": text("page_play.operations"),
  });

  /** @param {{onCard: (place: number) => void, onSign: (symbol: string) => void}} listeners */
  constructor(listeners) {
    this.listeners = listeners;
    this.#layPlaces(USUAL_SIZE);
    new ResizeObserver(() => this.#fit()).observe(this.cards);
  }

  /** A new puzzle. @param {Hand} hand */
  deal(hand) {
    const hadFocus = this.cards.contains(document.activeElement);
    this.#layPlaces(hand.slots.length);
    this.#operations = hand.operations;
    this.signs.replaceChildren(...hand.operations.map((operation) => this.#sign(operation)));
    this.show(hand);
    dealIn(this.#cards);
    if (hadFocus) this.focus();
  }

  /** @param {Hand} hand @param {Join} [join] the move that led here */
  show({ slots }, join) {
    const hadFocus = this.cards.contains(document.activeElement);
    if (join) slide(this.#cards[join[0]], this.#cards[join[2]]);
    for (const [place, node] of this.#cards.entries()) drawCard(node, slots[place], place);
    this.#made = join ? join[2] : null;
    this.putDown();
    if (hadFocus && (join || this.#cards[this.cursor ?? -1]?.hidden !== false)) this.focus();
  }

  /** @param {number} place @returns {Join | undefined} the move that this tap completes */
  tapCard(place) {
    const { picked, operation } = this;
    if (this.#cards[place]?.hidden !== false) return;
    if (picked !== null && picked !== place && operation) return [picked, operation, place];
    this.#mark(picked === place ? null : place, null);
  }

  /** @param {string} symbol @returns {Join | undefined} the move, for a sign that takes one card */
  moveOnOne(symbol) {
    const shown = this.#cards.flatMap((node, place) => (node.hidden ? [] : [place]));
    const card = this.picked ?? this.#made ?? (shown.length === 1 ? shown[0] : null);
    const takesOne = this.#operations.some((one) => one.symbol === symbol && one.arity === 1);
    if (takesOne && card !== null) return [card, symbol, card];
  }

  /** False if there is no card for it. @param {string} symbol */
  tapSign(symbol) {
    const card = this.picked ?? this.#made;
    if (card !== null) this.#mark(card, symbol === this.operation ? null : symbol);
    return card !== null;
  }

  get hasCardForSign() {
    return (this.picked ?? this.#made) !== null;
  }

  putDown() {
    this.#mark(null, null);
  }

  /** The place of the card that has the keyboard's focus. */
  get cursor() {
    const place = this.#cards.indexOf(/** @type {HTMLButtonElement} */ (document.activeElement));
    return place < 0 ? null : place;
  }

  /** Onto the last result or the first card, or so many cards on from the one in focus. */
  focus(step = 0) {
    const shown = this.#cards.filter((node) => !node.hidden);
    const at = shown.indexOf(this.#cards[this.cursor ?? -1]);
    const next = step && at >= 0 ? shown.at((at + step) % shown.length) : null;
    (next ?? this.#cards[this.#made ?? -1] ?? shown[0])?.focus({ preventScroll: true });
  }

  /** @param {number | null} picked @param {string | null} operation */
  #mark(picked, operation) {
    [this.picked, this.operation] = [picked, operation];
    for (const [place, node] of this.#cards.entries()) node.ariaPressed = `${place === picked}`;
    for (const node of this.signs.children) {
      node.ariaPressed = `${node.getAttribute("data-op") === operation}`;
    }
  }

  /** @param {Operation} operation */
  #sign(operation) {
    const name = text(`operation.${operation.name.replace(" ", "_")}`);
    const attributes = { "data-op": operation.symbol, "aria-label": name, title: name };
    return button(faceOf(operation), () => this.listeners.onSign(operation.symbol), attributes);
  }

  /** @param {number} count */
  #layPlaces(count) {
    this.#cards = Array.from({ length: count }, (_, place) =>
      button("", () => this.listeners.onCard(place), {
        class: "card",
        "data-slot": place,
        hidden: true,
      }),
    );
    this.cards.replaceChildren(
      ...this.#cards.map((node) => element("div", { class: "slot" }, node)),
    );
    this.#fit();
  }

  /** The cards go in as many even rows as make them largest. */
  #fit() {
    const { clientWidth, clientHeight, style } = this.cards;
    const count = this.#cards.length;
    const layouts = [1, 2, 3].map((rows) => {
      const columns = Math.ceil(count / rows);
      const across = clientWidth / (columns + GAP * (columns - 1));
      const width = Math.min(across, clientHeight / (rows * SQUATTEST + GAP * (rows - 1)));
      const height = Math.min(width * TALLEST, (clientHeight - GAP * width * (rows - 1)) / rows);
      return { columns, width, height };
    });
    const best = layouts.reduce((a, b) => (b.width * b.height > a.width * a.height ? b : a));
    const gap = GAP * best.width;
    const spare = clientWidth - best.columns * (best.width + gap) + gap;
    const sizes = { width: best.width, height: best.height, gap, margin: spare / 2 };
    for (const [name, pixels] of Object.entries(sizes)) {
      style.setProperty(`--${name}`, `${Math.floor(pixels)}px`);
    }
  }
}

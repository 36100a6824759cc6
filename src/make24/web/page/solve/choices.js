// Fields that Solve, Study and Worksheets have in common.
import { element, field, select, span } from "../dom.js";
import { text } from "../words.js";

export const FACES = { "": "page_solve.faces_rank", ten: "page_solve.faces_ten" };

const OPERATIONS = [
  { symbol: "+", sign: "+", name: "operation.addition" },
  { symbol: "-", sign: "−", name: "operation.subtraction" },
  { symbol: "*", sign: "×", name: "operation.multiplication" },
  { symbol: "/", sign: "÷", name: "operation.division" },
  { symbol: "^", sign: "aⁿ", name: "operation.power" },
  { symbol: "^^", sign: "ⁿ√", name: "operation.root" },
  { symbol: "!", sign: "n!", name: "operation.factorial" },
  { symbol: "sqrt", sign: "√", name: "operation.square_root" },
  { symbol: "neg", sign: "−a", name: "operation.leading_minus" },
  { symbol: "join", sign: "44", name: "operation.joining_cards" },
  { symbol: "point", sign: ".4", name: "operation.decimal_point" },
];

/** What is ticked when a game is chosen. Only what the user then changes is sent. */
const GAMES = {
  standard: { name: "page_solve.standard", ops: "+ - * /", whole: false },
  advanced: { name: "page_solve.advanced", ops: "+ - * / ^ ^^", whole: false },
  countdown: { name: "page_solve.countdown", ops: "+ - * /", whole: true },
  krypto: { name: "page_solve.krypto", ops: "+ - * /", whole: true },
  fours: {
    name: "page_solve.fours",
    ops: OPERATIONS.map(({ symbol }) => symbol).join(" "),
    whole: false,
  },
};

/** The fields that are more than the choice of a game. */
export const RULE_FIELDS = ["ops", "whole", "ordered", "subset"];

/** Python's words for some rules, with the signs that the form shows. @param {string} rules */
export const withSigns = (rules) =>
  rules.replace(
    /\^\^?|-(?!\w)|\b(?:neg|join|point)\b/g,
    (typed) => OPERATIONS.find(({ symbol }) => symbol === typed)?.sign ?? typed,
  );

/** @param {string} name @param {Record<string, string>} codes of the labels, by value */
export const menu = (name, codes) =>
  select(
    name,
    Object.entries(codes).map(([value, code]) => [value, text(code)]),
  );

/** A box for numbers and ranges. @param {string} name @param {import("../dom.js").Attributes} more */
export const box = (name, more = {}) =>
  element("input", { name, maxlength: 200, autocomplete: "off", spellcheck: "false", ...more });

/** @param {string} title @param {(Node | string)[]} fields */
export const folded = (title, ...fields) =>
  element(
    "details",
    { class: "folded full" },
    element("summary", {}, title),
    element("div", { class: "fields" }, ...fields),
  );

/** The game, its operations and its steps, as the field `rules` and RULE_FIELDS. */
export class RulesFields {
  #game = element(
    "select",
    {},
    ...Object.entries(GAMES).map(([value, { name }]) => new Option(text(name), value)),
  );
  #ops = OPERATIONS.map(({ symbol, name }) =>
    element("input", { type: "checkbox", value: symbol, "aria-label": text(name) }),
  );
  #whole = element("input", { type: "checkbox" });
  #ordered = element("input", { type: "checkbox" });
  #subset = element("input", { type: "checkbox" });
  #offersAnySteps;

  game = field(text("page_solve.rules"), this.#game, "game");
  operations = element(
    "fieldset",
    { class: "operation-ticks full" },
    element("legend", {}, text("page_solve.operations")),
    ...OPERATIONS.map(({ sign, name }, place) =>
      element("label", { title: text(name) }, this.#ops[place], span("", sign)),
    ),
  );
  steps = element(
    "div",
    { class: "rule-ticks full" },
    element("label", { class: "tick" }, this.#whole, text("page_solve.whole")),
    element("label", { class: "tick" }, this.#ordered, text("page_solve.ordered")),
    element("label", { class: "tick" }, this.#subset, text("page_solve.subset")),
  );

  /** With `offersAnySteps`, a game's own whole steps can be turned off, as `any_steps`. */
  constructor({ offersAnySteps = false } = {}) {
    this.#offersAnySteps = offersAnySteps;
    this.#game.addEventListener("input", () => this.fill({ rules: this.#game.value }));
    for (const tick of this.#ops) {
      tick.addEventListener("click", (event) => this.#ticked() || event.preventDefault());
    }
    this.fill({});
  }

  get #usual() {
    return GAMES[/** @type {keyof typeof GAMES} */ (this.#game.value)];
  }

  #ticked() {
    return this.#ops.flatMap((tick) => (tick.checked ? [tick.value] : [])).join(" ");
  }

  get name() {
    return text(this.#usual.name);
  }

  get hasOwnCards() {
    return this.#usual === GAMES.countdown || this.#usual === GAMES.krypto;
  }

  get hasWholeSteps() {
    return this.#whole.checked;
  }

  get values() {
    /** @type {Record<string, string>} */
    const values = {};
    if (this.#usual !== GAMES.standard) values.rules = this.#game.value;
    if (this.#ticked() !== this.#usual.ops) values.ops = this.#ticked();
    if (this.#whole.checked !== this.#usual.whole) {
      values[this.#whole.checked ? "whole" : "any_steps"] = "true";
    }
    if (this.#ordered.checked) values.ordered = "true";
    if (this.#subset.checked && !this.#subset.disabled) values.subset = "true";
    return values;
  }

  /**
   * @param {Record<string, string>} values
   * @returns {string[]} the names of the fields that cannot take their values
   */
  fill({
    rules = "standard",
    ops = "",
    whole = "",
    ordered = "",
    subset = "",
    any_steps: anySteps,
  }) {
    const isKnown = Object.hasOwn(GAMES, rules);
    this.#game.value = isKnown ? rules : "standard";
    /** @type {string[]} */
    const symbols =
      (ops.trim() || this.#usual.ops).replace("√", " sqrt ").match(/\^\^|[a-z]+|[^\s,]/g) ?? [];
    const areKnown =
      symbols.length > 0 && symbols.every((one) => OPERATIONS.some(({ symbol }) => symbol === one));
    const chosen = areKnown ? symbols : this.#usual.ops.split(" ");
    for (const tick of this.#ops) tick.checked = chosen.includes(tick.value);
    const isLoosened = this.#offersAnySteps && anySteps === "true";
    this.#whole.checked = whole === "true" || (this.#usual.whole && !isLoosened);
    this.#whole.disabled = this.#usual.whole && !this.#offersAnySteps;
    this.#ordered.checked = ordered === "true";
    this.#subset.disabled = this.#usual === GAMES.countdown;
    this.#subset.checked = subset === "true" || this.#subset.disabled;
    const ticks = Object.entries({ whole, ordered, subset });
    const odd = ticks.filter(([, value]) => !["", "true", "false"].includes(value));
    return [
      ...(isKnown ? [] : ["rules"]),
      ...(areKnown ? [] : ["ops"]),
      ...odd.map(([name]) => name),
    ];
  }
}

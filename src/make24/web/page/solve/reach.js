// All that a hand can reach, as a grid in which a target opens its solution.
import { button, element, field, span } from "../dom.js";
import { way } from "../maths.js";
import { text } from "../words.js";
import { Asking } from "./asking.js";
import { box } from "./choices.js";

/**
 * @typedef {Record<string, string>} Question
 * @typedef {object} Reached
 * @property {number | string} target
 * @property {import("../maths.js").Solution | null} solution
 * @property {boolean} undecided
 * @typedef {{targets: Reached[], findings: string[]}} Reach the reply of /api/reach
 */

const USUAL_TARGETS = "0-100";
const STATES = {
  made: { key: "page_reach.key_made", label: "page_reach.made" },
  gap: { key: "page_reach.key_gap", label: "page_solve.none" },
  doubt: { key: "page_reach.key_doubt", label: "page_reach.doubt" },
};

/** @param {Reached} reached */
const stateOf = ({ solution, undecided }) => (solution ? "made" : undecided ? "doubt" : "gap");

/** It is folded away, and asks for nothing, until it is opened. */
export class ReachGrid {
  #targets = box("reach", { placeholder: USUAL_TARGETS });
  #asking = new Asking();
  #counting = new Asking();
  #findings = element("p", { class: "findings", role: "status" });
  #count = element("p", { class: "findings", role: "status" });
  #key = element("p", { class: "key aside" });
  #grid = element("div", { class: "targets", role: "group" });
  #opened = element("div", { class: "opened" });
  /** @type {Question} */
  #question = {};
  #shown = ""; // the request whose answer is in the grid

  node = element("details", { id: "reach", class: "folded", hidden: true });

  /** @param {() => void} onChange called when the user has changed `values` */
  constructor(onChange) {
    const form = element(
      "form",
      { class: "fields" },
      field(text("page_reach.targets"), this.#targets),
      element("button", { class: "primary" }, text("page_reach.show")),
    );
    const summary = element("summary", {}, text("page_reach.title"));
    const count = button(text("page_reach.count"), () => this.#countAll());
    const change = () => {
      onChange();
      this.#ask();
    };
    form.addEventListener("submit", (event) => {
      event.preventDefault();
      change();
    });
    summary.addEventListener("click", (event) => {
      event.preventDefault(); // a toggle event would also come when `show` opens it
      this.node.open = !this.node.open;
      change();
    });
    this.#grid.setAttribute("aria-label", text("page_reach.targets"));
    this.#grid.addEventListener("keydown", (event) => this.#move(event));
    const counter = element("div", { class: "counter" }, count, this.#count);
    this.node.append(summary, form, this.#asking.node, this.#findings, this.#key, this.#grid);
    this.node.append(counter, this.#counting.node);
  }

  /** What the address keeps. @returns {Question} */
  get values() {
    return this.node.open ? { reach: this.#targets.value.trim() || USUAL_TARGETS } : {};
  }

  /** @param {Question} question with no cards, it hides @param {string | undefined} targets */
  show(question, targets) {
    if (JSON.stringify(this.#request(question)) !== JSON.stringify(this.#request())) {
      this.#counting.clear();
      this.#count.textContent = "";
    }
    this.#question = question;
    this.node.hidden = !question.cards;
    const wasOpen = this.node.open;
    this.node.open = Boolean(question.cards && targets);
    if (targets) this.#targets.value = targets === USUAL_TARGETS ? "" : targets;
    this.#ask({ scrolls: !wasOpen }); // a link to the grid leads past the solutions above it
  }

  stop() {
    this.#asking.clear();
    this.#counting.clear();
  }

  /** @param {Question} question */
  #request({ cards, target, ...rules } = this.#question) {
    return { numbers: cards, ...rules };
  }

  #ask({ scrolls = false } = {}) {
    const request = { ...this.#request(), targets: this.values.reach };
    this.#asking.clear();
    if (!this.node.open || JSON.stringify(request) === this.#shown) return;
    this.#shown = "";
    for (const part of [this.#findings, this.#key, this.#grid]) part.replaceChildren();
    this.#asking.ask("reach", request, text("page_reach.searching"), (reach) => {
      this.#shown = JSON.stringify(request);
      this.#draw(reach);
      if (scrolls) this.node.scrollIntoView({ block: "nearest" });
    });
  }

  #countAll() {
    const request = { ...this.#request(), targets: "all" };
    this.#counting.ask("reach", request, text("page_reach.counting"), ({ findings }) => {
      this.#count.textContent = findings.join(text("list.between_sentences"));
    });
  }

  /** @param {Reach} reach */
  #draw({ targets, findings }) {
    this.#findings.textContent = findings.join(text("list.between_sentences"));
    const states = new Set(targets.map(stateOf));
    for (const [state, { key }] of Object.entries(STATES)) {
      if (states.has(/** @type {keyof typeof STATES} */ (state)))
        this.#key.append(span("", span(state), text(key)));
    }
    const longest = Math.max(...targets.map(({ target }) => String(target).length));
    this.#grid.style.setProperty("--digits", String(longest));
    this.#grid.append(...targets.map((reached, place) => this.#cell(reached, place)));
  }

  /** @param {Reached} reached @param {number} place */
  #cell(reached, place) {
    const state = stateOf(reached);
    const label = text(STATES[state].label, { target: reached.target });
    const cell = button(String(reached.target), () => this.#toggle(cell, reached, label), {
      class: state,
      tabindex: place ? -1 : 0,
      "aria-label": label,
      "aria-expanded": false,
    });
    return cell;
  }

  /** @param {HTMLElement} cell @param {Reached} reached @param {string} label */
  #toggle(cell, { target, solution }, label) {
    const wasOpen = cell.ariaExpanded === "true";
    this.#grid.querySelector('[aria-expanded="true"]')?.setAttribute("aria-expanded", "false");
    this.#opened.remove();
    if (wasOpen) return;
    cell.ariaExpanded = "true";
    this.#opened.replaceChildren(element("p", {}, label));
    if (solution) {
      const query = new URLSearchParams({ ...this.#question, target: String(target) });
      const link = element("a", { href: `#solve?${query}` }, text("page_reach.every_way"));
      this.#opened.append(link, way(solution));
    }
    cell.after(this.#opened); // the grid fills the rest of the row first
    this.#opened.scrollIntoView({ block: "nearest" });
  }

  /** The grid is one stop for Tab, and the arrows move within it. @param {KeyboardEvent} event */
  #move(event) {
    const cells = [...this.#grid.querySelectorAll("button")];
    const place = cells.indexOf(/** @type {HTMLButtonElement} */ (event.target));
    const row = getComputedStyle(this.#grid).gridTemplateColumns.split(" ").length;
    const step = { ArrowLeft: -1, ArrowRight: 1, ArrowUp: -row, ArrowDown: row }[event.key];
    const next = place >= 0 && step && !event.altKey && cells[place + step];
    if (!next) return;
    event.preventDefault();
    for (const cell of cells) cell.tabIndex = cell === next ? 0 : -1;
    next.focus();
  }
}

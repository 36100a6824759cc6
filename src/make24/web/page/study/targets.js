// A finished study, to step through one target at a time. It asks Python for nothing more.
import { button, element, span } from "../dom.js";
import { withSigns } from "../solve/choices.js";
import { language, text } from "../words.js";
import { chart } from "./chart.js";

/**
 * @typedef {{names: string[], failing: number[][], failing_counts: number[], findings: string[]}} Each
 * @typedef {import("./chart.js").Counts & {pool: string, rules: string, each_target: Each}} Study
 */

/** @type {Record<string, number>} */
const KEY_STEPS = {
  ArrowLeft: -1,
  ArrowRight: 1,
  ArrowDown: -1,
  ArrowUp: 1,
  PageDown: -10,
  PageUp: 10,
  Home: -Infinity,
  End: Infinity,
};
const percent = new Intl.NumberFormat(language, { style: "percent", maximumFractionDigits: 1 });

/** Only all and none are shown as 100% and 0%. @param {number} share */
const shareText = (share) =>
  percent.format(share % 1 ? Math.min(Math.max(share, 0.001), 0.999) : share);

/** No line breaks inside a hand. @param {string} words */
const unbroken = (words) => words.replace(/(?<=\d) (?=\d)/g, "\u00a0");

export class Targets {
  #frame = element("div", {
    id: "chart",
    tabindex: 0,
    role: "slider",
    "aria-label": text("page_solve.target"),
    "aria-valuemin": 0,
  });
  #menu = element("select", { id: "focus", "aria-label": text("page_solve.target") });
  #standing = element("p", { id: "standing" });
  #failingTitle = element("h3", { id: "failing-title" });
  #failing = element("ul", { id: "failing", "aria-labelledby": "failing-title" });
  /** @type {ReturnType<typeof chart> | undefined} */
  #chart;
  #place = 0;
  #study;
  #rules;
  #onPick;

  /**
   * @param {Study} study
   * @param {Record<string, string>} rules for the links that solve a hand
   * @param {(target: string) => void} onPick told when the user picks one
   */
  constructor(study, rules, onPick) {
    this.#study = study;
    this.#rules = rules;
    this.#onPick = onPick;
    this.#menu.append(...study.targets.map((target) => new Option(String(target))));
    this.#frame.ariaValueMax = String(study.targets.length - 1);
    this.nodes = [
      this.#overview(),
      element("div", { class: "panel" }, this.#failingTitle, this.#failing),
    ];
    this.#listen();
  }

  /** @param {string} target @returns {boolean} whether the study has it */
  show(target) {
    const place = this.#study.targets.map(String).indexOf(target);
    if (place >= 0) this.#draw(place);
    return place >= 0;
  }

  /** @param {KeyboardEvent} event */
  step(event) {
    const steps = KEY_STEPS[event.key];
    if (!steps || event.altKey || event.ctrlKey || event.metaKey) return;
    event.preventDefault();
    this.#pick(this.#place + steps);
  }

  #overview() {
    const { pool, rules, each_target: each } = this.#study;
    const legend = element(
      "p",
      { class: "legend", "aria-hidden": true },
      span("all", text("page_study.all_hands")),
      span("perfect", text("page_study.perfect")),
      span("picked", text("page_study.picked")),
    );
    /** @param {string} sign @param {number} steps @param {string} label */
    const stepper = (sign, steps, label) =>
      button(sign, () => this.#pick(this.#place + steps), { "aria-label": label });
    const picker = element(
      "div",
      { class: "stepper" },
      stepper("‹", -1, text("page_study.previous")),
      this.#menu,
      stepper("›", 1, text("page_study.next")),
    );
    return element(
      "div",
      { class: "panel", id: "overview" },
      element("h3", {}, text("page_study.subject", { pool, rules: withSigns(rules) })),
      element("p", { class: "aside" }, unbroken(each.findings.join(" "))),
      this.#frame,
      legend,
      element("div", { class: "picking" }, picker, this.#standing),
    );
  }

  #listen() {
    this.#menu.addEventListener("change", () => this.#pick(this.#menu.selectedIndex));
    this.#frame.addEventListener("keydown", (event) => this.step(event));
    /** @param {MouseEvent} event */
    const point = (event) => this.#chart && this.#pick(this.#chart.placeAt(event));
    this.#frame.addEventListener("click", point);
    this.#frame.addEventListener("pointermove", (event) => event.buttons && point(event));
    let drawnWidth = 0;
    new ResizeObserver(([{ contentRect }]) => {
      if (!contentRect.width || contentRect.width === drawnWidth) return;
      drawnWidth = contentRect.width;
      requestAnimationFrame(() => {
        this.#chart = chart(this.#study, drawnWidth);
        this.#frame.replaceChildren(this.#chart.node);
        this.#chart.mark(this.#place);
      });
    }).observe(this.#frame);
  }

  /** @param {number} wanted */
  #pick(wanted) {
    const { targets } = this.#study;
    const place = Math.min(Math.max(wanted, 0), targets.length - 1);
    if (place === this.#place) return;
    this.#draw(place);
    this.#onPick(String(targets[place]));
  }

  /** @param {number} place */
  #draw(place) {
    const { hands, targets, counts } = this.#study;
    const [target, made] = [String(targets[place]), counts[place]];
    const rank = counts.filter((count) => count > made).length + 1;
    const share = shareText(made / hands);
    const params = { target, made, hands, share, rank, targets: targets.length };
    this.#place = this.#menu.selectedIndex = place;
    this.#standing.textContent = this.#frame.ariaValueText = text("page_study.standing", params);
    this.#frame.ariaValueNow = String(place);
    this.#chart?.mark(place);
    this.#listFailing(place, target);
  }

  /** @param {number} place @param {string} target */
  #listFailing(place, target) {
    const { hands, counts, each_target: each } = this.#study;
    const [count, listed] = [each.failing_counts[place], each.failing[place]];
    let code = listed.length < count ? "page_study.failing_first" : "page_study.failing";
    if (!count) code = counts[place] === hands ? "page_study.all_make" : "page_study.none_known";
    this.#failingTitle.textContent = text(code, { count, target, shown: listed.length });
    const items = listed.map((index) => {
      const cards = each.names[index];
      const hand = cards.includes(" ") ? cards : `[${cards}]`; // or 1234 would be four cards
      const query = new URLSearchParams({ cards: hand, target, ...this.#rules });
      return element("li", {}, element("a", { href: `#solve?${query}` }, cards));
    });
    this.#failing.replaceChildren(...items);
    this.#failing.scrollTop = 0;
  }
}

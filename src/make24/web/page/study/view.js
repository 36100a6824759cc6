// How many hands reach each target. The question and the picked target are kept in the address.
import { element, field, select, tick } from "../dom.js";
import { Asking } from "../solve/asking.js";
import { box, folded, RULE_FIELDS, RulesFields } from "../solve/choices.js";
import { badLink, control, fill, goTo, noteInAddress, valuesOf } from "../solve/question.js";
import { text } from "../words.js";
import { Targets } from "./targets.js";

const SIZES = ["1", "2", "3", "4", "5", "6"];
const ADDRESS_DELAY = 150; // ms; a browser allows only so many changes of address a second

const rules = new RulesFields();
const sizes = select("size", [
  ["", text("page_study.usual")],
  ...SIZES.map((size) => /** @type {[string, string]} */ ([size, size])),
]);
const more = folded(
  text("page_solve.more_rules"),
  rules.operations,
  rules.steps,
  tick(text("page_study.unique"), { name: "unique" }),
);
const form = element(
  "form",
  { id: "study-form", class: "panel fields" },
  field(text("page_solve.cards"), box("cards")),
  field(text("page_study.size"), sizes),
  field(text("page_study.targets"), box("targets")),
  rules.game,
  element("button", { class: "primary" }, text("page_study.count")),
  more,
);
const result = element("div", { id: "study-result" });
const counting = new Asking();

/** The finished study, and the question that it answers. */
let shown = /** @type {{question: string, targets: Targets, usualFocus: string} | null} */ (null);
/** What the address last said, for a return by the menu. @type {Record<string, string>} */
let asked = {};
let isAway = false;
let addressTimer = 0;

/** @returns {Record<string, string>} */
const typed = () => ({ ...valuesOf(form), ...rules.values });

/** @param {HTMLElement} section */
export function start(section) {
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    clearTimeout(addressTimer);
    goTo("study", typed(), show);
  });
  form.addEventListener("input", showUsual);
  addEventListener("keydown", (event) => {
    const isTyping =
      event.target instanceof Element && event.target.closest("input, select, #chart");
    const isSideways = ["ArrowLeft", "ArrowRight"].includes(event.key);
    if (!section.hidden && !isTyping && isSideways) shown?.targets.step(event);
  });
  section.append(element("h2", {}, text("page_study.title")), form, counting.node, result);
}

/** @param {URLSearchParams} query */
export function show(query) {
  if (isAway && !query.size) noteInAddress("study", asked);
  else asked = Object.fromEntries(query);
  isAway = false;
  const unfit = [...fill(form, asked), ...rules.fill(asked)];
  const question = typed();
  showUsual();
  stop();
  if ([...RULE_FIELDS, "unique"].some((name) => name in question)) more.open = true;
  if (shown?.question === JSON.stringify(question) && !unfit.length) return focusOn(asked.focus);
  shown = null;
  result.replaceChildren();
  if (unfit.length) counting.refuse(badLink(unfit));
  else count(question, asked.focus);
}

export function hide() {
  isAway = true;
  stop();
}

function stop() {
  counting.clear();
  clearTimeout(addressTimer);
}

/** An empty box stands for what is usual, which Countdown and Krypto decide for themselves. */
function showUsual() {
  const own = rules.hasOwnCards ? text("page_study.usual") : null;
  control(form, "cards").setAttribute("placeholder", own ?? "1-9");
  control(form, "targets").setAttribute("placeholder", own ?? "0-100");
  sizes.options[0].text = own ?? text("page_study.usual_size");
}

/** @param {Record<string, string>} question @param {string} [focus] */
function count(question, focus) {
  const ruleValues = rules.values;
  /** @param {string} target */
  const onPick = (target) => {
    clearTimeout(addressTimer);
    asked = { ...question, focus: target };
    addressTimer = setTimeout(() => noteInAddress("study", asked), ADDRESS_DELAY);
  };
  counting.ask(
    "study",
    { ...question, each_target: true },
    text("page_study.counting"),
    (study) => {
      const targets = new Targets(study, ruleValues, onPick);
      shown = { question: JSON.stringify(question), targets, usualFocus: String(study.focus) };
      result.replaceChildren(...targets.nodes);
      focusOn(focus);
    },
  );
}

/** @param {string} [target] */
function focusOn(target = "") {
  if (shown && !shown.targets.show(target)) shown.targets.show(shown.usualFocus);
}

// Solve any hand, or check an answer to it. The hand is kept in the address.
import { button, element, field, say } from "../dom.js";
import { breadth, way } from "../maths.js";
import { text } from "../words.js";
import { closest, heading, looser, playLink, ratingItems } from "./answer.js";
import { Asking } from "./asking.js";
import { box, FACES, folded, menu, RULE_FIELDS, RulesFields } from "./choices.js";
import { badLink, fill, goTo, noteInAddress, valuesOf } from "./question.js";
import { ReachGrid } from "./reach.js";

/** @typedef {import("./answer.js").Solved} Solved */
/** @typedef {Record<string, string>} Question */

const FIRST_WAYS = 12;
const MORE_WAYS = 48;
const MAX_OFFSET = 1000; // the server's
const USUAL_TARGET = "24";
const EXAMPLES = /** @type {Question[]} */ ([
  { cards: "3 3 8 8" },
  { cards: "A 5 5 5" },
  { cards: "1 1 2 5", rules: "advanced" },
  { cards: "25 50 75 100 3 6", target: "952", rules: "countdown" },
  { cards: "4 4 4 4", ops: "+ - * / ! sqrt join point", reach: "0-100" },
]);

const rules = new RulesFields({ offersAnySteps: true });
const moreRules = folded(
  text("page_solve.more_rules"),
  rules.operations,
  field(text("page_solve.faces"), menu("faces", FACES)),
  rules.steps,
);
const form = element(
  "form",
  { id: "solve-form", class: "fields" },
  field(
    text("page_solve.cards"),
    box("cards", { required: true, placeholder: text("page_solve.such_as") }),
    "hand",
  ),
  field(text("page_solve.target"), box("target", { placeholder: USUAL_TARGET }), "target"),
  rules.game,
  element("button", { class: "primary" }, text("page.solve")),
  moreRules,
);
const answer = box("answer", {
  required: true,
  maxlength: 1000,
  autocapitalize: "off",
  "aria-label": text("page_solve.answer"),
  placeholder: text("page_solve.answer"),
});
const checkForm = element(
  "form",
  { id: "check-form" },
  answer,
  element("button", {}, text("page_solve.check")),
);
const checked = element("p", { class: "aside" });
const verdict = element("p", { id: "verdict", class: "status" });
const top = element("div", { class: "solved" });
const summary = element("p", { id: "solve-summary", role: "status" });
const details = element("div");
const result = element("div", { id: "solve-result" }, top, summary, details);
const [solving, checking, extending, rating] = Array.from({ length: 4 }, () => new Asking());
const reach = new ReachGrid(() => noteInAddress("solve", { ...asked, ...reach.values }));

/** The question that the view has, and whether its answer is shown. @type {Question} */
let asked = {};
let isAnswered = false;
let isAway = false;

/** @returns {Question} */
const typed = () => ({ ...valuesOf(form), ...rules.values });

/** @param {Question} question */
const requestFor = ({ cards, ...others }) => ({ numbers: cards, ...others });

/** @param {Question} question */
const addressOf = (question) => `#solve?${new URLSearchParams(question)}`;

/** @param {HTMLElement} section */
export function start(section) {
  const verdicts = element("div", { role: "status" }, checked, verdict);
  const checker = element("div", { class: "checker" }, checkForm, checking.node, verdicts);
  const title = element("h2", {}, text("page_solve.title"));
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    goTo("solve", { ...typed(), ...reach.values }, show);
  });
  form.addEventListener("input", forgetVerdict);
  checkForm.addEventListener("submit", (event) => {
    event.preventDefault();
    if (form.reportValidity()) check(typed());
  });
  section.append(title, element("div", { class: "panel" }, form, checker), solving.node, result);
  section.append(reach.node);
}

/** @param {URLSearchParams} query */
export function show(query) {
  const isFromMenu = isAway && !query.size; // which leads back to the last hand
  const given = isFromMenu ? { ...asked, ...reach.values } : Object.fromEntries(query);
  if (isFromMenu) noteInAddress("solve", given);
  isAway = false;
  if (given.faces === "rank") delete given.faces;
  const unfit = [...fill(form, given), ...rules.fill(given)];
  const question = typed();
  if ([...RULE_FIELDS, "any_steps", "faces"].some((name) => name in question))
    moreRules.open = true;
  const isShown = isAnswered && !details.querySelector(".rating:empty");
  if (!isShown || unfit.length || addressOf(question) !== addressOf(asked)) ask(question, unfit);
  reach.show(unfit.length ? {} : question, given.reach);
}

/** @param {Question} question @param {string[]} unfit the fields that a link could not fill */
function ask(question, unfit) {
  [asked, isAnswered] = [question, false];
  stop();
  forgetVerdict();
  for (const part of [top, summary, details]) part.replaceChildren();
  if (unfit.length) solving.refuse(badLink(unfit));
  else if (question.cards) solve(question);
  else details.append(examples());
}

export function hide() {
  isAway = true;
  stop();
  reach.stop();
}

function stop() {
  for (const asking of [solving, checking, extending, rating]) asking.clear();
}

function examples() {
  const links = EXAMPLES.map((question) => {
    const label = `${question.cards} → ${question.reach ?? question.target ?? USUAL_TARGET}`;
    return element("a", { class: "chip", href: addressOf(question) }, label);
  });
  return element("p", { class: "examples" }, text("page_solve.examples"), ...links);
}

/** @param {Question} question */
function solve(question) {
  const request = { ...requestFor(question), closest: true, limit: FIRST_WAYS, unrated: true };
  const working = text("page_solve.solving", { cards: question.cards });
  solving.ask("solve", request, working, (/** @type {Solved} */ solved) => {
    isAnswered = true;
    top.append(heading(solved), ...playLink(solved));
    details.append(...(solved.solvable ? solutions : noSolution)(solved, question));
    if (summary.getBoundingClientRect().top > innerHeight * 0.7) top.scrollIntoView();
  });
}

/** @param {Solved} solved @param {Question} question */
function noSolution(solved, question) {
  say(summary, text("page_solve.none", { target: solved.target }));
  /** @param {import("./answer.js").Looser} wanted */
  const solveUnder = (wanted) => {
    const given = Object.entries(wanted).filter(([, value]) => value);
    rules.fill(Object.fromEntries(given.map(([name, value]) => [name, String(value)])));
    fill(form, question);
    goTo("solve", typed(), show);
  };
  return [...looser(solved, solveUnder), ...closest(solved)];
}

/** @param {Solved} first @param {Question} question */
function solutions(first, question) {
  const list = element("div", { class: "ways" });
  const widest = Math.max(...first.drawn.map((solution) => breadth(solution.maths)));
  list.style.setProperty("--way-width", `max(15rem, ${widest * 0.65 + 3}rem)`);
  const more = button(text("page_solve.more"), () => {
    const offset = list.children.length;
    const request = { ...requestFor(question), offset, limit: MORE_WAYS, unrated: true };
    extending.ask("solve", request, text("page_solve.looking"), (next) => {
      add(next)[0]?.querySelector("summary")?.focus({ preventScroll: true });
    });
  });
  const rest = element("p", { class: "aside" }, text("page_solve.rest"));

  /** @param {Solved} solved */
  function add(solved) {
    const ways = solved.drawn.map(way);
    list.append(...ways);
    const count = list.children.length;
    say(summary, text(solved.more ? "page_solve.at_least" : "page_solve.found", { count }));
    more.hidden = !solved.more || !ways.length || count > MAX_OFFSET;
    rest.hidden = !solved.more || !more.hidden;
    return ways;
  }

  add(first);
  return [rated(question), list, element("div", { class: "more" }, more, rest), extending.node];
}

/** It comes after the solutions, since in a browser it may take seconds. @param {Question} question */
function rated(question) {
  const facts = element("ul", { class: "rating" });
  rating.ask("rate", requestFor(question), text("page_solve.rating"), (reply) =>
    facts.replaceChildren(...ratingItems(reply)),
  );
  return element("div", { class: "rated" }, facts, rating.node);
}

/** @param {Question} question */
function check(question) {
  forgetVerdict();
  const { cards, target = USUAL_TARGET } = question;
  const about = text("page_solve.checked", {
    answer: answer.value,
    cards,
    target,
    rules: rules.name,
  });
  const request = { ...requestFor(question), answer: answer.value };
  checking.ask("check", request, text("page_solve.checking"), ({ correct, message }) => {
    checked.textContent = about;
    say(verdict, message, correct ? "won" : "wrong");
  });
}

function forgetVerdict() {
  checking.clear();
  checked.textContent = "";
  say(verdict, "");
}

// What Solve found for one hand.
import { button, element, sentence, span } from "../dom.js";
import { maths, way } from "../maths.js";
import { LEVELS, SKILLS, text } from "../words.js";
import { withSigns } from "./choices.js";

/**
 * @typedef {import("../maths.js").Solution} Solution
 * @typedef {{rules: string, ops: string | null, whole: boolean, ordered: boolean, subset: boolean, any_steps: boolean}} Looser
 * @typedef {object} Solved the reply of /api/solve
 * @property {string | null} link
 * @property {string[]} cards
 * @property {number | string} target
 * @property {string} rules
 * @property {boolean} solvable
 * @property {Solution[]} drawn
 * @property {boolean} more
 * @property {Solution | null} closest
 * @property {import("../maths.js").Written | null} closest_value
 * @property {string | null} undecided
 * @property {string | null} looser
 * @property {Looser | null} looser_rules
 */

/** @type {Record<string, string>} */
const LOOSER = {
  fractions: "page_solve.with_fractions",
  any_steps: "page_solve.with_any_steps",
  operations: "page_solve.with_operations",
  any_order: "page_solve.with_any_order",
  standard: "page_solve.with_standard",
  advanced: "page_solve.with_advanced",
};

/** The hand, the target and the rules. @param {Solved} solved */
export function heading({ cards, target, rules }) {
  const label = text("page_solve.puzzle", { cards: cards.join(" "), target });
  return element(
    "div",
    { class: "solved-puzzle" },
    element(
      "h3",
      { "aria-label": label },
      ...cards.map((card) => span("tile", card)),
      span("goal", `→\u00a0${target}`),
    ),
    element("p", {}, withSigns(rules)),
  );
}

/** @param {Solved} solved */
export const playLink = ({ link }) =>
  link ? [element("a", { class: "chip", href: `./?${link}` }, text("page_solve.play"))] : [];

/** @param {{difficulty: {level: string, why: string} | null, skill: string | null}} rated */
export function ratingItems({ difficulty, skill }) {
  const level = difficulty && { level: text(LEVELS[difficulty.level]), why: difficulty.why };
  const facts = [
    ...(level ? [text("page_solve.level", level)] : []),
    ...(skill ? [text("page_solve.skill", { skill: text(SKILLS[skill]) })] : []),
  ];
  return facts.map((fact) => element("li", {}, fact));
}

/** @param {Solved} solved @param {(rules: Looser) => void} solveUnder */
export function looser({ looser: change, looser_rules: rules }, solveUnder) {
  if (!change || !rules) return [];
  const go = button(text("page_solve.solve_looser"), () => solveUnder(rules), { class: "primary" });
  return [element("div", { class: "looser" }, element("p", {}, text(LOOSER[change])), go)];
}

/** @param {Solved} solved */
export function closest({ closest: nearest, closest_value: value, undecided }) {
  if (undecided) return [element("p", { class: "aside" }, sentence(undecided))];
  if (!nearest || !value) return [];
  const opened = way(nearest);
  opened.open = nearest.rounds.length > 0;
  return [
    element("p", { class: "closest" }, text("page_solve.closest"), maths(value)),
    element("div", { class: "ways" }, opened),
  ];
}

// What a pupil did with a puzzle, step by step.
import { element, span } from "../dom.js";
import { clock } from "../play/parts.js";
import { text } from "../words.js";
import { named } from "./parts.js";

/**
 * @typedef {import("./shapes.js").Mark} Mark
 * @typedef {import("./shapes.js").Puzzle} Puzzle
 * @typedef {import("./shapes.js").Pupil} Pupil
 */

const SIGNS = { won: "✓", near: "≈", skipped: "✗", unfinished: "…" };

/** @param {Mark | undefined} mark */
export function badge(mark) {
  const isHelped = mark?.ending === "won" && mark.helps > 0;
  let label = mark?.told ?? text("challenge.unreached");
  if (isHelped) label = text("page_class.helped");
  const kind = isHelped ? "helped" : (mark?.ending ?? "unreached");
  const sign = isHelped ? "?" : mark ? SIGNS[mark.ending] : "–";
  const attributes = { class: `badge ${kind}`, role: "img", "aria-label": label, title: label };
  return element("span", attributes, sign);
}

/** @param {Puzzle} puzzle @param {number} place */
export const puzzleName = ({ cards, target }, place) =>
  text("page_class.puzzle", { number: place + 1, cards, target });

/** @param {string} title @param {Mark | undefined} mark */
function workItem(title, mark) {
  const head = element("p", {}, badge(mark), element("b", {}, named(title)));
  if (!mark) {
    head.append(span("aside", text("challenge.unreached")));
    return element("li", {}, head);
  }
  const { told, points, seconds, left_out: count, answer } = mark;
  head.append(
    span("aside", text("page_class.mark", { told, count: points, time: clock(seconds) })),
  );
  const steps = mark.steps.map(([kind, words]) => element("li", { class: kind }, named(words)));
  if (count) steps.unshift(element("li", { class: "undo" }, text("challenge.left_out", { count })));
  if (answer) steps.push(element("li", { class: "answer" }, answer));
  return element("li", {}, head, element("ol", { class: "steps" }, ...steps));
}

/** @param {HTMLElement[]} items */
const listOf = (items) => element("ul", { class: "works" }, ...items);

/** @param {Pupil} pupil @param {Puzzle[]} puzzles */
export const workList = (pupil, puzzles) =>
  listOf(puzzles.map((puzzle, place) => workItem(puzzleName(puzzle, place), pupil.marks[place])));

/** Those who scored least come first. @param {Pupil[]} pupils @param {number} place */
export function workOn(pupils, place) {
  /** @param {Pupil} pupil */
  const points = (pupil) => pupil.marks[place]?.points ?? Number.MAX_SAFE_INTEGER;
  const ordered = [...pupils].sort((first, second) => points(first) - points(second));
  return listOf(ordered.map((pupil) => workItem(pupil.name, pupil.marks[place])));
}

// Draws the shapes of game/drawing.py. MathML sets fractions and powers on the right lines.
// Tall brackets and root signs come from maths.css, since a browser stretches its own only with a
// maths font, which many phones lack.
import { element, span } from "./dom.js";
import { text } from "./words.js";

/**
 * @typedef {{kind: string, text?: string, parts?: Shape[]}} Shape
 * @typedef {{text: string, maths: Shape}} Written
 * @typedef {Written & {rounds: Written[], found: boolean}} Solution
 */

/** The room that each kind takes beyond its text and parts, in digits. @type {Record<string, number>} */
const MARGINS = { sign: 1.1, group: 1.4, power: 0.2, root: 1.3 };
const RAISED_SIZE = 0.71;
const LEAST_FRACTION_BREADTH = 2.6; // so that a card shrinks it enough for its height

/**
 * @param {string} tag
 * @param {string} name its class
 * @param {(Node | string)[]} children
 */
function mathml(tag, name, ...children) {
  const node = document.createElementNS("http://www.w3.org/1998/Math/MathML", tag);
  if (name) node.setAttribute("class", name);
  node.append(...children);
  return node;
}

/**
 * @param {Shape} shape
 * @returns {Element}
 */
function drawn(shape) {
  const { kind, text = "", parts = [] } = shape;
  if (kind === "number") return mathml("mn", "", text);
  if (kind === "sign" || kind === "mark") return mathml("mtext", kind, text);
  if (kind === "fraction") return mathml("mfrac", "", ...parts.map(drawn));
  if (kind === "power") return mathml("msup", "", drawn(parts[0]), drawn(onOneLine(parts[1])));
  if (kind === "root") {
    const radicand = mathml("mrow", "radicand", drawn(parts[0]));
    if (!parts[1]) return mathml("mrow", "root", radicand);
    const degree = mathml(
      "msup",
      "degree",
      mathml("mtext", "", "\u00a0"),
      drawn(onOneLine(parts[1])),
    );
    return mathml("mrow", "root", degree, radicand);
  }
  if (isTallGroup(shape)) return mathml("mrow", "brackets", ...parts.map(drawn));
  return mathml("mrow", "", ...run(shape).map(drawn));
}

/** @type {(text: string) => Shape} */
const mark = (text) => ({ kind: "mark", text });

/** @type {(shape: Shape) => boolean} */
const isTall = ({ kind, parts = [] }) => kind === "fraction" || parts.some(isTall);

/** @type {(shape: Shape) => boolean} */
const isTallGroup = (shape) => shape.kind === "group" && isTall(shape);

/**
 * A raised fraction gets a slash, for 9 with a small ½ beside it reads as nine and a half.
 * @param {Shape} shape
 * @returns {Shape}
 */
function onOneLine(shape) {
  const parts = shape.parts?.map(onOneLine);
  if (shape.kind !== "fraction" || !parts) return { ...shape, parts };
  const [top, bottom] = parts.map((part) =>
    part.kind === "row" ? { kind: "group", parts: [part] } : part,
  );
  return { kind: "row", parts: [top, mark("/"), bottom] };
}

/**
 * The shapes that stand side by side in it.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
function run(shape) {
  const { kind, parts = [] } = shape;
  if (kind === "row") return parts.flatMap(run);
  return kind === "group" && !isTall(shape)
    ? [mark("("), ...parts.flatMap(run), mark(")")]
    : [shape];
}

/**
 * MathML does not wrap, so each sign starts a new piece, and a line may break before it.
 * @param {Shape} shape
 * @returns {Shape[]}
 */
function pieces(shape) {
  /** @type {Shape[][]} */
  const found = [];
  for (const part of run(shape)) {
    if (part.kind === "sign" || !found.length) found.push([]);
    found[found.length - 1].push(part);
  }
  return found.map((parts) => ({ kind: "row", parts }));
}

/**
 * Inside an element of the class `fitted`, it shrinks and then wraps to fit.
 * @param {Written} written
 */
export function maths(written) {
  const cut = pieces(written.maths);
  const nodes = cut.map((piece) => mathml("math", "", drawn(piece)));
  const node = element(
    "span",
    { class: "maths", role: "img", "aria-label": written.text },
    ...nodes,
  );
  node.style.setProperty("--breadth", String(breadth(written.maths)));
  node.style.setProperty("--widest-piece", String(Math.max(...cut.map(breadth))));
  return node;
}

/** @param {Written[]} rounds */
export const roundItems = (rounds) => rounds.map((round) => element("li", {}, maths(round)));

/**
 * A solution that opens into its rounds.
 * @param {Solution} solution
 */
export function way(solution) {
  const yours = solution.found ? [span("yours", text("page_solve.yours"))] : [];
  return element(
    "details",
    { class: "way" },
    element("summary", {}, span("fitted", maths(solution)), ...yours),
    element("ol", { class: "fitted" }, ...roundItems(solution.rounds)),
  );
}

/**
 * About how many digits wide it is.
 * @param {Shape} shape
 * @returns {number}
 */
export function breadth({ kind, text = "", parts = [] }) {
  const [first = 0, ...others] = parts.map(breadth);
  if (kind === "fraction")
    return Math.max(Math.max(first, ...others) + 0.8, LEAST_FRACTION_BREADTH);
  const isRaised = (kind === "power" || kind === "root") && others.length;
  const rest = isRaised
    ? RAISED_SIZE * breadth(onOneLine(parts[1]))
    : others.reduce((a, b) => a + b, 0);
  return text.length + first + rest + (MARGINS[kind] ?? 0);
}

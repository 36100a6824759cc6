// Draws the shapes that the server sends.
import { element, shape, span } from "./dom.js";

function drawn({ kind, text = "", parts = [] }) {
  const inner = parts.map(drawn);
  if (kind === "fraction" || kind === "power")
    return span(kind, ...inner.map((part) => span("", part)));
  if (kind !== "root") return span(kind, text, ...inner);
  const stroke = shape("path", {
    d: "M0 13 L2.5 11 L5.5 20 L10 0",
    "vector-effect": "non-scaling-stroke",
  });
  const radical = shape("svg", { viewBox: "0 0 10 20", preserveAspectRatio: "none" }, stroke);
  return span(
    "root",
    span("degree", inner[1]),
    span("radical", radical),
    span("radicand", inner[0]),
  );
}

export const maths = (written) =>
  element(
    "span",
    { class: "maths", role: "img", "aria-label": written.text },
    drawn(written.maths),
  );

export const roundItems = (rounds) => rounds.map((round) => element("li", {}, maths(round)));

// A solution that opens into its rounds.
export const way = (solution) =>
  element(
    "details",
    { class: "way" },
    element("summary", {}, maths(solution), solution.found ? span("yours", "yours") : ""),
    element("ol", {}, ...roundItems(solution.rounds)),
  );

// About how many digits wide it is.
export function breadth({ kind, text = "", parts = [] }) {
  const inner = parts.map(breadth);
  if (kind === "fraction") return Math.max(...inner, 2.6);
  return inner.reduce(
    (sum, part) => sum + part,
    text.length + (kind === "number" || kind === "row" ? 0 : 0.6),
  );
}

// The bar chart of how many hands reach each target.
import { shape } from "../dom.js";
import { language, text } from "../words.js";

/** @typedef {{hands: number, targets: (number | string)[], counts: number[]}} Counts */

const [TOP, RIGHT, BELOW] = [14, 12, 26]; // px around the bars
const DIGIT = 8; // px
const LABEL_STEPS = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000, 5000];

/**
 * `mark` shows which bar is picked, and `placeAt` gives the bar at a pointer.
 * @param {Counts} study @param {number} width
 */
export function chart({ hands, targets, counts }, width) {
  const height = Math.min(360, Math.max(190, width * 0.36));
  const [left, bottom] = [10 + DIGIT * hands.toLocaleString(language).length, height - BELOW];
  const pitch = (width - left - RIGHT) / targets.length;
  /** @param {number} place */
  const middle = (place) => left + (place + 0.5) * pitch;
  /** @param {number} count */
  const y = (count) => bottom - ((bottom - TOP) * count) / hands;

  /** @param {string} name @param {(count: number) => boolean} belongs @param {number} thickness */
  const bars = (name, belongs, thickness) => {
    const strokes = counts.map((count, place) =>
      belongs(count) ? `M${middle(place)} ${bottom}V${y(count)}` : "",
    );
    return shape("path", { class: name, d: strokes.join(""), "stroke-width": thickness });
  };
  const thickness = pitch < 3 ? pitch + 0.5 : pitch * 0.8; // thin bars overlap, to leave no seams
  const longest = Math.max(3, ...targets.map((target) => String(target).length));
  const every = LABEL_STEPS.find((step) => step * pitch > DIGIT * (longest + 2)) ?? Infinity;
  const targetLabels = targets.flatMap((target, place) =>
    place % every ? [] : [shape("text", { x: middle(place), y: height - 8 }, String(target))],
  );
  const countLabels = [...new Set([0, Math.round(hands / 2), hands])].map((count) =>
    shape("text", { x: left - 6, y: y(count) + 4 }, count.toLocaleString(language)),
  );
  const picked = shape("path", { class: "picked", "stroke-width": Math.max(thickness, 2.5) });
  const pointer = shape("path", { class: "pointer" });
  const node = shape(
    "svg",
    { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": text("page_study.chart") },
    bars("bar", (count) => count < hands, thickness),
    bars("perfect", (count) => count === hands, Math.max(thickness, 2)),
    shape("path", { class: "all", d: `M${left} ${TOP}H${width - RIGHT}` }),
    shape("g", { "text-anchor": "middle" }, ...targetLabels),
    shape("g", { "text-anchor": "end" }, ...countLabels),
    picked,
    pointer,
  );
  return {
    node,
    /** @param {number} place */
    mark(place) {
      const [x, top] = [middle(place), y(counts[place])];
      picked.setAttribute("d", `M${x} ${bottom}V${top}`);
      pointer.setAttribute("d", `M${x} ${top - 2}l-6 -10h12z`);
    },
    /** @param {MouseEvent} event */
    placeAt: ({ clientX }) => Math.floor((clientX - node.getBoundingClientRect().x - left) / pitch),
  };
}

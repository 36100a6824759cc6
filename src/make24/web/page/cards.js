// Playing cards, and how they move.
import { element, shape, span } from "./dom.js";
import { breadth, maths } from "./maths.js";

const SUITS = [
  "M10 0C7 5 1 8 1 12.5a4.2 4.2 0 0 0 8 1.8C9 17 8 19 6.5 20h7C12 19 11 17 11 14.3a4.2 4.2 0 0 0 8-1.8C19 8 13 5 10 0z",
  "M10 19.5C7 14 .5 11 .5 5.8a4.8 4.8 0 0 1 9.5-1 4.8 4.8 0 0 1 9.5 1C19.5 11 13 14 10 19.5z",
  "M10 0a4.4 4.4 0 0 0-3 7.6 4.5 4.5 0 1 0 2.2 6.2C9 17 8 19 6.5 20h7C12 19 11 17 10.8 13.8a4.5 4.5 0 1 0 2.2-6.2A4.4 4.4 0 0 0 10 0z",
  "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z",
];
const CROWN = "M1 12 0 2l5 4 5-6 5 6 5-4-1 10z";

// Where the pips of each number go, as heights in the two side columns and in the middle one.
const PIPS = {
  1: [[], [50]], 2: [[], [0, 100]], 3: [[], [0, 50, 100]], 4: [[0, 100], []], 5: [[0, 100], [50]],
  6: [[0, 50, 100], []], 7: [[0, 50, 100], [25]], 8: [[0, 50, 100], [25, 75]],
  9: [[0, 33, 67, 100], [50]], 10: [[0, 33, 67, 100], [17, 83]],
};

const suit = (place) => shape("svg", { class: "suit", viewBox: "0 0 20 20" }, shape("path", { d: SUITS[place % 4] }));
const crown = () => shape("svg", { viewBox: "0 0 20 12" }, shape("path", { d: CROWN }));

function pips(value, place) {
  const [sides, middle] = PIPS[value] ?? [[], []];
  const spots = [...sides.flatMap((top) => [[0, top], [100, top]]), ...middle.map((top) => [50, top])];
  return span("pips", ...spots.map(([left, top]) => {
    const pip = suit(place);
    Object.assign(pip.style, { left: `${left}%`, top: `${top}%`, rotate: top > 50 ? "180deg" : "0deg" });
    return pip;
  }));
}

export function card(slot, place) {
  const label = slot.face && slot.face !== slot.text ? `${slot.face}, worth ${slot.text}` : slot.text;
  const button = element("button", { class: "card", "aria-label": label, "data-slot": place });
  button.style.setProperty("--length", breadth(slot.maths));
  if (slot.face) {
    const court = "JQK".includes(slot.face);
    const corner = () => element("span", { class: "corner", "aria-hidden": true }, slot.face.length > 2 ? "" : slot.face, suit(place));
    button.append(corner(), corner(), court ? span("frame", crown(), crown()) : pips(slot.text, place));
    button.classList.toggle("court", court);
    button.classList.toggle("red", place % 2 === 1);
  } else {
    button.classList.add("made");
  }
  button.append(maths(slot));
  return button;
}

function animate(node, frames, options) {
  if (!node || matchMedia("(prefers-reduced-motion: reduce)").matches) return null;
  return node.animate(frames, { easing: "ease-out", ...options }).finished.catch(() => {});
}

export function slide(from, to) {
  const [start, end] = [from, to].map((node) => node.getBoundingClientRect());
  from.parentNode.style.zIndex = 2;
  const transform = `translate(${end.x - start.x}px, ${end.y - start.y}px) rotate(4deg)`;
  return animate(from, [{}, { transform }], { duration: 170, fill: "forwards" });
}

export const pop = (node) => animate(node, [{ scale: 1.14 }, { scale: 1 }], { duration: 200 });

export const shake = (node) => animate(node, { translate: ["0", "-6px", "6px", "-3px", "0"] }, { duration: 260 });

export function dealIn(nodes) {
  nodes.forEach((node, place) =>
    animate(node, [{ transform: "translateY(-1.5rem) rotateY(80deg)" }, {}], { duration: 220, delay: 50 * place, fill: "backwards" }),
  );
}

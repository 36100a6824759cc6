// The faces of playing cards and tiles.
import { element, shape } from "../dom.js";
import { breadth, maths } from "../maths.js";
import { text } from "../words.js";

/** @typedef {import("./screen.js").Slot} Slot */

const SUITS = [
  "M10 0C7 5 1 8 1 12.5a4.2 4.2 0 0 0 8 1.8C9 17 8 19 6.5 20h7C12 19 11 17 11 14.3a4.2 4.2 0 0 0 8-1.8C19 8 13 5 10 0z",
  "M10 19.5C7 14 .5 11 .5 5.8a4.8 4.8 0 0 1 9.5-1 4.8 4.8 0 0 1 9.5 1C19.5 11 13 14 10 19.5z",
  "M10 0a4.4 4.4 0 0 0-3 7.6 4.5 4.5 0 1 0 2.2 6.2C9 17 8 19 6.5 20h7C12 19 11 17 10.8 13.8a4.5 4.5 0 1 0 2.2-6.2A4.4 4.4 0 0 0 10 0z",
  "M10 0Q13.5 5.5 18 10 13.5 14.5 10 20 6.5 14.5 2 10 6.5 5.5 10 0z",
];

/** @param {Slot} slot @param {number} place */
function corner({ face }, place) {
  const suit = shape("svg", { viewBox: "0 0 20 20" }, shape("path", { d: SUITS[place % 4] }));
  return element("span", { class: "corner" }, face ?? "", suit);
}

/**
 * Draws a value on a card's button, or leaves its place empty.
 * @param {HTMLButtonElement} node @param {Slot | null} slot @param {number} place
 */
export function drawCard(node, slot, place) {
  node.hidden = !slot;
  if (!slot) return node.replaceChildren();
  const { face, text: value } = slot;
  node.ariaLabel = face && face !== value ? text("page_play.worth", { face, value }) : value;
  node.classList.toggle("made", !face);
  node.classList.toggle("red", place % 2 === 1);
  node.style.setProperty("--length", String(breadth(slot.maths)));
  node.replaceChildren(...(face ? [corner(slot, place), corner(slot, place)] : []), maths(slot));
}

// The keyboard. No letter is a command by itself, so no word that is typed can set one off.
import { text } from "../words.js";

/** @type {Record<string, string>} */
const COMMAND_KEYS = { Backspace: "undo", "?": "hint" };
/** Other keys for a sign than its own. @type {Record<string, string>} */
const SIGN_KEYS = { x: "*", "×": "*", ":": "/", "÷": "/", r: "^^", "√": "sqrt" };
/** @type {Record<string, number>} */
const STEPS = { ArrowLeft: -1, ArrowUp: -1, ArrowRight: 1, ArrowDown: 1 };

/** What may be typed in the box for each command. */
const WORDS = {
  undo: ["u", "undo", text("page_play.undo")],
  hint: ["h", "?", "hint", text("page_play.hint")],
  claim: ["n", text("page_play.claim")],
  skip: ["s", "skip", "keep", text("page_play.skip")],
};

/** @param {string} typed */
export const commandIn = (typed) =>
  Object.entries(WORDS).find(([, words]) => words.includes(typed.toLowerCase()))?.[0];

/**
 * @typedef {object} Keyed
 * @property {() => import("./screen.js").Round | null} round the one that can be played, if any
 * @property {HTMLInputElement} box
 * @property {(kind: string) => void} command
 * @property {() => boolean} wantsSign if not, a minus begins an answer
 * @property {(symbol: string) => void} sign
 * @property {(step: number) => void} moveFocus
 * @property {() => void} pickFocused
 * @property {() => void} putDown
 */

/** @param {Keyed} table */
export function listenToKeys(table) {
  addEventListener("keydown", (event) => {
    const { key, target } = event;
    const round = table.round();
    if (event.ctrlKey || event.metaKey || event.altKey || !round) return;
    const isInBox = target === table.box;
    if (isInBox && (table.box.value ? key !== "Escape" : isWriting(key))) return;
    const sign = SIGN_KEYS[key] ?? key;
    const isSign = round.operations.some(({ symbol }) => symbol === sign);
    const isOnCard = target instanceof Element && target.matches(".card, body");
    if (key === "Escape") table.putDown();
    else if (key in STEPS) table.moveFocus(STEPS[key]);
    else if (key in COMMAND_KEYS) event.repeat || table.command(COMMAND_KEYS[key]);
    else if (isSign && (key !== "-" || table.wantsSign())) table.sign(sign);
    else if (key === "Enter" || key === " ") {
      if (!isOnCard) return;
      if (!event.repeat) table.pickFocused();
    } else {
      if (key.length === 1 || key === "Process") table.box.focus(); // and the key lands in it
      return;
    }
    event.preventDefault();
  });
}

/** Backspace stays in the box, or rubbing out an answer would run on into undoing. @param {string} key */
const isWriting = (key) => !(key in STEPS || key === "Escape" || key === "?");

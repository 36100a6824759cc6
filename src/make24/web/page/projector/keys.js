// The keyboard and the clicker. No key repeats, so one that is held acts once.

export const BUZZ_KEYS = ["q", "p"]; // far apart, and not beside a key that shows the solution
const TYPING_PAUSE = 1500; // ms

/** @type {Record<string, string>} */
const COMMANDS = {
  PageDown: "forward",
  ArrowRight: "forward",
  ArrowDown: "forward",
  " ": "forward",
  Enter: "forward",
  PageUp: "back",
  ArrowLeft: "back",
  ArrowUp: "back",
  s: "solution",
  n: "next",
  t: "pause",
  "+": "more",
  "=": "more",
  "-": "less",
  b: "blank",
  ".": "blank",
  f: "screen",
  F5: "fill",
  Escape: "escape",
};
const IN_ANY_FIELD = ["PageDown", "PageUp", "F5"];

/**
 * @typedef {object} Keyed
 * @property {() => boolean} isShown
 * @property {() => boolean} isAnswering
 * @property {HTMLInputElement} box
 * @property {(name: string) => void} command
 * @property {(side: number) => void} buzz
 */

/** @param {Keyed} stage */
export function listenToKeys(stage) {
  let typedAt = Number.NEGATIVE_INFINITY;
  addEventListener("keydown", (event) => {
    const { target, timeStamp, repeat } = event;
    const key = event.key?.length === 1 ? event.key.toLowerCase() : event.key;
    if (!key || event.ctrlKey || event.metaKey || event.altKey || !stage.isShown()) return;
    if (document.querySelector("dialog[open]")) return key === "F5" && event.preventDefault();
    /** @param {string} selector */
    const isOn = (selector) => target instanceof Element && target.matches(selector);
    if (target !== stage.box && isOn("input, select") && !IN_ANY_FIELD.includes(key)) return;
    const isPush = (key === "Enter" || key === " ") && isOn("button, a, summary");
    const isText = key.length === 1 || ["Enter", "Backspace", "Process"].includes(key);
    const side = event.shiftKey ? -1 : BUZZ_KEYS.indexOf(key); // with Shift, Q is a queen
    if (side >= 0) repeat || stage.buzz(side);
    else if (isPush && !repeat) return;
    else if (stage.isAnswering() && !isPush && (isText || key.startsWith("Arrow"))) {
      typedAt = timeStamp;
      return stage.box.focus(); // and the key lands in it
    } else if (isText && timeStamp - typedAt < TYPING_PAUSE) {
      typedAt = timeStamp; // the rest of an answer that ran out of time, which is no command
    } else if (Object.hasOwn(COMMANDS, key)) repeat || stage.command(COMMANDS[key]);
    else return;
    event.preventDefault();
  });
}

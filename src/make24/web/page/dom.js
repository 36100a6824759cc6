// Building elements. Children are appended as nodes or as text, never parsed as HTML.
import { text } from "./words.js";

/** @typedef {Record<string, string | number | boolean | null | undefined>} Attributes */
/** @typedef {Node | string} Child */

const DOWNLOAD_TIME = 60_000; // ms for which a browser may still be reading a file

/**
 * An attribute that is null, undefined or false is left out, unless it is one of ARIA's.
 * @template {Element} T
 * @param {T} node @param {Attributes} attributes @param {Child[]} children
 */
export function filled(node, attributes, children) {
  for (const [name, value] of Object.entries(attributes)) {
    const isLeftOut = value == null || (value === false && !name.startsWith("aria-"));
    if (!isLeftOut) node.setAttribute(name, String(value));
  }
  node.append(...children);
  return node;
}

/**
 * @template {keyof HTMLElementTagNameMap} Tag
 * @param {Tag} tag @param {Attributes} attributes @param {Child[]} children
 */
export const element = (tag, attributes = {}, ...children) =>
  filled(document.createElement(tag), attributes, children);

/** @param {string} tag @param {Attributes} attributes @param {Child[]} children */
export const shape = (tag, attributes = {}, ...children) =>
  filled(document.createElementNS("http://www.w3.org/2000/svg", tag), attributes, children);

/** @param {string} name its class @param {Child[]} children */
export const span = (name, ...children) => element("span", { class: name }, ...children);

/** @param {Child} label @param {(event: MouseEvent) => void} onClick @param {Attributes} attributes */
export function button(label, onClick, attributes = {}) {
  const node = element("button", { type: "button", ...attributes }, label);
  node.addEventListener("click", onClick);
  return node;
}

/** @param {string} label @param {HTMLElement} control @param {string} [name] its class */
export const field = (label, control, name) => element("label", { class: name }, label, control);

/** @param {string} label @param {Attributes} attributes */
export const tick = (label, attributes) =>
  element("label", { class: "tick" }, element("input", { type: "checkbox", ...attributes }), label);

/** @param {string} name @param {[value: string, label: string][]} choices */
export const select = (name, choices) =>
  element("select", { name }, ...choices.map(([value, label]) => new Option(label, value)));

/** @param {Blob} file @param {string} name */
export function offerFile(file, name) {
  const link = element("a", { href: URL.createObjectURL(file), download: name });
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), DOWNLOAD_TIME);
}

/** @param {HTMLElement} node @param {string} words @param {string} kind "wrong", "won" or other */
export function say(node, words, kind = "") {
  node.textContent = words;
  node.classList.toggle("wrong", kind === "wrong");
  node.classList.toggle("won", kind === "won");
}

/**
 * Python's errors are phrases, which may stand inside a longer sentence.
 * @param {string} phrase
 */
export function sentence(phrase) {
  const capital = phrase.charAt(0).toUpperCase() + phrase.slice(1);
  return /[.!?。！？]$/.test(phrase) ? capital : text("page.sentence", { phrase: capital });
}

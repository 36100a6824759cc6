// A form whose fields are a question, which an address or the browser's storage can keep.
import { text } from "../words.js";

/** @typedef {HTMLInputElement | HTMLSelectElement | HTMLTextAreaElement} Control */

const NAMED = '[name]:not([name=""])';

/** @param {HTMLFormElement} form @param {string} name */
export const control = (form, name) => /** @type {Control} */ (form.elements.namedItem(name));

/** @param {HTMLElement} form @returns {Control[]} */
const controls = (form) => [.../** @type {NodeListOf<Control>} */ (form.querySelectorAll(NAMED))];

/** @param {Control} node @returns {node is HTMLInputElement} */
const isTick = (node) => node instanceof HTMLInputElement && node.type === "checkbox";

/**
 * The fields that are in use and filled in. A tick is "true".
 * @param {HTMLElement} form
 * @returns {Record<string, string>}
 */
export function valuesOf(form, { withDisabled = false } = {}) {
  const given = controls(form)
    .filter((node) => withDisabled || !node.matches(":disabled"))
    .map((node) => [node.name, isTick(node) ? (node.checked ? "true" : "") : node.value]);
  return Object.fromEntries(given.filter(([, value]) => value.trim()));
}

/**
 * A field that is not given is emptied.
 * @param {HTMLElement} form @param {Record<string, string>} values
 * @returns {string[]} the names of the fields that cannot take their values
 */
export function fill(form, values) {
  const unfit = [];
  for (const node of controls(form)) {
    const value = values[node.name] ?? "";
    if (node instanceof HTMLSelectElement) {
      const place = [...node.options].findIndex((option) => option.value === value);
      node.selectedIndex = Math.max(place, 0);
      if (value && place < 0) unfit.push(node.name);
    } else if (isTick(node)) {
      node.checked = value === "true";
      if (!["", "true", "false"].includes(value)) unfit.push(node.name);
    } else {
      const fits = node.maxLength < 0 || value.length <= node.maxLength;
      node.value = fits ? value : "";
      if (!fits) unfit.push(node.name);
    }
  }
  return unfit;
}

/** @param {string[]} names */
export const badLink = (names) => text("page_solve.bad_link", { names: names.join(", ") });

/**
 * Go to a question in the view that is open. A "hashchange" comes late, so `show` is called here.
 * @param {string} view @param {Record<string, string>} values
 * @param {(query: URLSearchParams) => void} show
 */
export function goTo(view, values, show) {
  const query = new URLSearchParams(values);
  const hash = `#${view}?${query}`;
  if (location.hash !== hash) history.pushState(null, "", hash);
  show(query);
}

/** Change the address, with no step for Back. @param {string} view @param {Record<string, string>} values */
export function noteInAddress(view, values) {
  if (location.hash.split("?")[0] !== `#${view}`) return; // the user has moved on
  const query = String(new URLSearchParams(values));
  history.replaceState(null, "", query ? `#${view}?${query}` : `#${view}`);
}

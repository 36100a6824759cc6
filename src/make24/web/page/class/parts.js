// Small pieces that the screens of a class share.
import { button, element, say } from "../dom.js";
import { clock, openDialog } from "../play/parts.js";
import { text } from "../words.js";

/** @typedef {import("../dom.js").Child} Child */

export const MAX_NAME = 40;

/** The address of a screen, from the # on. @param {Record<string, string>} query */
export const hashOf = (query) => `#class?${new URLSearchParams(query)}`;

/** @param {string} title @param {Child[]} content */
export const panel = (title, ...content) =>
  element("div", { class: "panel stack" }, element("h3", {}, title), ...content);

/** @param {Child[]} content */
export const buttons = (...content) => element("div", { class: "buttons" }, ...content);

/** @param {string} words */
export const aside = (words) => element("p", { class: "aside" }, words);

/** @param {string} words */
export const fault = (words) => element("p", { class: "status wrong", role: "alert" }, words);

/** @param {string} label @param {string} href */
export const linkButton = (label, href) => element("a", { class: "chip", href }, label);

/** @param {string} words @param {Child[]} more */
export const deadEnd = (words, ...more) =>
  panel(text("page_class.title"), fault(words), ...more, buttons(homeLink()));

export const homeLink = () => linkButton(text("page_class.home"), "#class");

/** Text from a user, which cannot turn the words around it. @param {string} words */
export const named = (words) => element("bdi", {}, words);

/** @param {import("./shapes.js").About} about */
export const titleOf = ({ title }) => title || text("page_class.untitled");

/** @param {import("./shapes.js").About} about */
export const sizeOf = ({ count, seconds }) =>
  seconds
    ? text("page_class.size_timed", { count, time: clock(seconds) })
    : text("page_class.size", { count });

/** @param {import("./shapes.js").About} about */
export const heading = (about) =>
  element("div", { class: "heading" }, element("h2", {}, titleOf(about)), aside(sizeOf(about)));

/** @param {import("./shapes.js").About} about */
export const decoyWarning = (about) =>
  about.has_decoys ? element("p", {}, text("page_class.has_decoys")) : "";

export const nameBox = () =>
  element("input", { name: "name", required: true, maxlength: MAX_NAME, autocomplete: "off" });

/** @param {string} id @param {(pressed: HTMLElement | null) => void} onSubmit @param {Child[]} content */
export function formOf(id, onSubmit, ...content) {
  const form = element("form", { id, class: "fields" }, ...content);
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    onSubmit(event.submitter);
  });
  return form;
}

/** A link, with a button that copies it. @param {string} link @param {string} label */
export function copyable(link, label) {
  const box = element("input", { class: "link", readonly: true, value: link, "aria-label": label });
  const status = element("span", { class: "aside", role: "status" });
  box.addEventListener("focus", () => box.select());
  const copy = async () => {
    box.select();
    // A page from another computer has no clipboard, but it has the older command.
    const isCopied = await (navigator.clipboard?.writeText(link) ?? Promise.reject()).then(
      () => true,
      () => document.execCommand("copy"),
    );
    say(status, text(isCopied ? "page_play.copied" : "page_class.copy_by_hand"));
  };
  return element("div", { class: "copyable" }, box, button(text("page_class.copy"), copy), status);
}

/** @param {string} action @param {string} warning @param {() => void} onYes */
export function confirmThat(action, warning, onYes) {
  const agree = () => {
    dialog.close();
    onYes();
  };
  const cancel = button(text("page_play.cancel"), () => dialog.close());
  const yes = button(action, agree, { id: "confirm", class: "primary" });
  const dialog = openDialog(action, element("p", {}, warning), buttons(cancel, yes));
}

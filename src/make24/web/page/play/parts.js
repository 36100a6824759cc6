// Small pieces that the table, its panels and the records share.
import { button, element, shape, span } from "../dom.js";
import { language, text } from "../words.js";

const STAR = "M12 1l3.3 7 7.7 1-5.6 5.3 1.4 7.7-6.8-3.8L5.2 22l1.4-7.7L1 9l7.7-1z";

export const MODE_NAMES = {
  practice: "page_play.practice",
  timed: "page_play.timed",
  daily: "page_play.daily",
  shared: "page_play.shared",
};

/** @param {number} seconds */
export function clock(seconds) {
  const whole = Math.round(seconds);
  return `${Math.floor(whole / 60)}:${String(whole % 60).padStart(2, "0")}`;
}

/** With its year, if that is not this one. @param {string} day such as 2027-01-31 @param {string} today */
export function dayName(day, today) {
  const year = day.slice(0, 4) === today.slice(0, 4) ? undefined : "numeric";
  return new Date(day).toLocaleDateString(language, {
    year,
    month: "short",
    day: "numeric",
    timeZone: "UTC",
  });
}

/** @param {number} count @param {number} most */
export function stars(count, most) {
  const drawn = Array.from({ length: most }, (_, place) =>
    shape(
      "svg",
      { viewBox: "0 0 24 24", class: place < count ? "lit" : null },
      shape("path", { d: STAR }),
    ),
  );
  const label = text("page_play.stars", { count });
  return element("span", { class: "stars", role: "img", "aria-label": label }, ...drawn);
}

/** A number with its name beneath. @param {string} name @param {string | number} value */
export const figure = (name, value) =>
  span("figure", element("b", {}, value.toLocaleString(language)), " ", element("small", {}, name));

/**
 * Shows a dialog, which is gone once it is closed.
 * @param {string} title @param {(Node | string)[]} content
 */
export function openDialog(title, ...content) {
  const close = button("×", () => dialog.close(), {
    class: "quiet",
    "aria-label": text("page_play.close"),
  });
  const head = element("div", { class: "head" }, element("h2", {}, title), close);
  const dialog = element("dialog", { class: "sheet", "aria-label": title }, head, ...content);
  const leave = () => dialog.close();
  addEventListener("hashchange", leave);
  dialog.addEventListener("close", () => {
    removeEventListener("hashchange", leave);
    dialog.remove();
  });
  document.body.appendChild(dialog).showModal();
  return dialog;
}

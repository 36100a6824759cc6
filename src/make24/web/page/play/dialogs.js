// What opens over the table: help, solutions, sharing and past days.
import { ownAddress, sharedAddresses } from "../address.js";
import { button, element, field, sentence } from "../dom.js";
import { way } from "../maths.js";
import { text } from "../words.js";
import { dayName, openDialog } from "./parts.js";

const HELP = [
  "page_play.help_rule",
  "page_play.help_down",
  "page_play.help_points",
  "page_play.help_keys",
  "page_play.help_translation",
];

export function openHelp() {
  openDialog(text("page_play.help"), ...HELP.map((code) => element("p", {}, text(code))));
}

/** @param {import("./screen.js").Round} round */
export function openSolutions({ solutions, more, difficulty }) {
  const notes = [];
  if (difficulty) {
    const level = text(`level.${difficulty.level}`);
    notes.push(sentence(text("page_play.rated", { level, why: difficulty.why })));
  }
  if (more) notes.push(text("page_play.more_ways"));
  const ways = element("div", { class: "ways" }, ...solutions.map(way));
  const title = text("page_play.ways", { count: solutions.length });
  openDialog(title, element("p", {}, notes.join(" ")), ways).classList.add("broad");
}

/** @param {string} title @param {string} query of the link @param {string[]} lines before it */
export async function openShare(title, query, ...lines) {
  const { view } = document.body.dataset;
  const [address = ownAddress] = await sharedAddresses();
  // During the wait, the player may have tapped again or gone elsewhere.
  if (document.querySelector("dialog[open]") || document.body.dataset.view !== view) return;
  const words = [...lines, `${address}?${query}`].join("\n");
  const rows = words.split("\n").length + 1;
  const box = element("textarea", { id: "link", readonly: true, rows, "aria-label": title }, words);
  const status = element("p", { role: "status" }, text("page_play.copy_it"));
  openDialog(title, status, box);
  box.select();
  try {
    await navigator.clipboard.writeText(words);
    status.textContent = text("page_play.copied");
  } catch {} // a page from another computer has no clipboard, but the text is selected
}

/** @param {import("./screen.js").Daily} daily @param {(day: string) => void} onChoice */
export function openDays({ days, today }, onChoice) {
  /** @param {string} day */
  const choose = (day) => {
    dialog.close();
    onChoice(day);
  };
  const choices = days.map(({ day, stars, is_begun, is_done }) => {
    const node = button(
      day === today ? text("page_play.today") : dayName(day, day),
      () => choose(day),
      {
        "data-day": day,
        class: is_done ? "done" : null,
      },
    );
    node.append(
      element("small", {}, is_done ? `★ ${stars}` : is_begun ? text("page_play.begun") : ""),
    );
    return node;
  });
  const other = element("input", { type: "date", max: today, required: true });
  const open = element("button", {}, text("page_play.open"));
  const form = element(
    "form",
    { class: "fields" },
    field(text("page_play.other_day"), other),
    open,
  );
  form.addEventListener("submit", (event) => {
    event.preventDefault();
    choose(other.value);
  });
  const dialog = openDialog(
    text("page_play.past_days"),
    element("div", { class: "days" }, ...choices),
    form,
  );
}

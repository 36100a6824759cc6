// The form before a show, and the same options in a dialog during it.
import { element, field, say, select } from "../dom.js";
import { chosen, dealingFields, fill, USUAL_SETTINGS } from "../play/settings.js";
import { text } from "../words.js";
import { recall, remember } from "./session.js";

/**
 * @typedef {import("./screen.js").Options} Options
 * @typedef {import("../play/screen.js").Choices} Choices
 * @typedef {{options: Options, settings: Choices, count: number}} Setup
 */

const USUAL = { count: 10, mode: "lesson", thinking: 60, answer: 20, first: "", second: "" };

/** @param {string} name @param {number} min @param {number} max */
const numberBox = (name, min, max) =>
  element("input", { name, type: "number", min, max, required: true });

/** @param {string} name @param {string} placeholder */
const nameBox = (name, placeholder) =>
  element("input", { name, placeholder, maxlength: 40, autocomplete: "off" });

function optionFields() {
  const mode = select("mode", [
    ["lesson", text("page_projector.lesson")],
    ["duel", text("page_projector.duel")],
  ]);
  const ofDuel = [
    field(text("page_projector.left_name"), nameBox("first", text("projector.first_side"))),
    field(text("page_projector.right_name"), nameBox("second", text("projector.second_side"))),
    field(text("page_projector.answer_seconds"), numberBox("answer", 5, 3600)),
  ];
  mode.addEventListener("input", () => {
    for (const node of ofDuel) node.hidden = mode.value !== "duel";
  });
  return [
    field(text("page_projector.mode"), mode),
    field(text("page_projector.thinking_seconds"), numberBox("thinking", 0, 3600)),
    ...ofDuel,
  ];
}

function quickStartFields() {
  const summary = element("summary", {}, text("page_projector.choose_puzzles"));
  const fields = element("div", { class: "fields" }, ...dealingFields());
  return [
    field(text("page_projector.count"), numberBox("count", 1, 50)),
    element("details", { class: "full" }, summary, fields),
  ];
}

/** @param {Options} options */
const asChoices = ({ is_duel, thinking_seconds, answer_seconds, names: [first, second] }) => ({
  mode: is_duel ? "duel" : "lesson",
  thinking: thinking_seconds,
  answer: answer_seconds,
  first,
  second,
});

/** @param {Choices} choices @returns {Options} */
const asOptions = ({ mode, thinking, answer, first, second }) => ({
  is_duel: mode === "duel",
  thinking_seconds: Number(thinking),
  answer_seconds: Number(answer),
  names: [String(first), String(second)],
});

/**
 * It starts as it was last left in this tab, unless a show has `options` of its own.
 * @param {{label: string, isQuickStart?: boolean, options?: Options}} kind
 * @param {(setup: Setup) => Promise<void>} onSubmit
 */
export function setupForm({ label, isQuickStart = false, options }, onSubmit) {
  const status = element("p", { class: "status full", role: "status" });
  const submit = element("button", { class: "primary full" }, label);
  const fields = [...optionFields(), ...(isQuickStart ? quickStartFields() : [])];
  const form = element("form", { class: "fields setup" }, ...fields, submit, status);
  const last = { ...USUAL_SETTINGS, ...USUAL, ...recall("setup") };
  fill(form, { ...last, ...(options && asChoices(options)) });
  /** The form may be longer than its box. @param {string} reason */
  const refuse = (reason) => {
    say(status, reason, "wrong");
    status.scrollIntoView({ block: "nearest" });
  };
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (submit.disabled) return;
    const settings = isQuickStart ? chosen(form, USUAL_SETTINGS) : {};
    if (settings.ops === "") return refuse(text("page_play.no_signs"));
    const choices = chosen(form, USUAL);
    remember("setup", { ...last, ...settings, ...choices, count: choices.count || last.count });
    submit.disabled = true;
    say(status, "");
    try {
      await onSubmit({ options: asOptions(choices), settings, count: Number(choices.count) });
    } catch (error) {
      refuse(/** @type {Error} */ (error).message);
    }
    submit.disabled = false;
  });
  return form;
}

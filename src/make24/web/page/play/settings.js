// The settings dialog.
import { button, element, field, say, select, tick } from "../dom.js";
import { LEVELS, SKILLS, text } from "../words.js";
import { openDialog } from "./parts.js";

/** @typedef {import("./screen.js").Choices} Choices */

const SIZES = ["2", "3", "4", "5", "6"];
const BLANK_IS_NULL = ["faces", "size", "level", "skill"];

/** @param {Record<string, string>} codes of the labels, by value @returns {[string, string][]} */
const mixOr = (codes) =>
  Object.entries({ "": "page_play.mixed", ...codes }).map(([value, code]) => [value, text(code)]);

/** How the controls below start, where there is no player to say. */
export const USUAL_SETTINGS = {
  rules: "standard",
  ops: "+ - * /",
  cards: "",
  target: "",
  faces: null,
  size: null,
  level: null,
  skill: null,
  whole: false,
  subset: false,
  unique: false,
  decoys: false,
};

/** The controls that say what to deal. */
export function dealingFields() {
  const signs = {
    "+": "+",
    "-": "−",
    "*": "×",
    "/": "÷",
    "^": text("page_play.power"),
    "^^": text("page_play.root"),
    "!": text("page_play.factorial"),
    sqrt: text("page_play.square_root"),
    neg: text("page_play.leading_minus"),
  };
  const rules = select("rules", [
    ["standard", text("page_play.game_standard")],
    ["countdown", text("page_play.game_countdown")],
    ["krypto", text("page_play.game_krypto")],
  ]);
  const cards = element("input", { name: "cards", maxlength: 100, autocomplete: "off" });
  const target = element("input", { name: "target", maxlength: 30, autocomplete: "off" });
  const own = text("page_play.own");
  const size = select("size", [
    ["", own],
    ...SIZES.map((n) => /** @type {[string, string]} */ ([n, n])),
  ]);
  const faces = select("faces", [
    ["", text("page_play.faces_off")],
    ["ten", text("page_play.faces_ten")],
    ["rank", text("page_play.faces_rank")],
  ]);
  const showUsual = () => {
    const usual =
      rules.value === "standard" ? ["1-10", "24", text("page_play.usual_size")] : [own, own, own];
    [cards.placeholder, target.placeholder, size.options[0].text] = usual;
  };
  rules.addEventListener("input", showUsual);
  rules.addEventListener("change", () => {
    cards.value = target.value = size.value = faces.value = ""; // each game has its own
  });
  showUsual();
  return [
    field(text("page_play.game"), rules, "full"),
    field(text("page_play.level"), select("level", mixOr(LEVELS))),
    field(text("page_play.skill"), select("skill", mixOr(SKILLS))),
    element(
      "fieldset",
      { class: "full" },
      element("legend", {}, text("page_play.signs")),
      ...Object.entries(signs).map(([value, label]) => tick(label, { name: "ops", value })),
    ),
    field(text("page_play.target"), target),
    field(text("page_play.size"), size),
    field(text("page_play.numbers"), cards),
    field(text("page_play.faces"), faces),
    tick(text("page_play.whole"), { name: "whole" }),
    tick(text("page_play.subset"), { name: "subset" }),
    tick(text("page_play.unique"), { name: "unique" }),
    tick(text("page_play.decoys"), { name: "decoys" }),
  ];
}

/** @param {HTMLFormElement} form @param {Choices} choices */
export function fill(form, choices) {
  for (const control of /** @type {Iterable<HTMLInputElement>} */ (
    form.querySelectorAll("[name]")
  )) {
    const value = choices[control.name];
    if (value === undefined) continue;
    if (control.name === "ops") control.checked = String(value).split(" ").includes(control.value);
    else if (control.type === "checkbox") control.checked = Boolean(value);
    else control.value = String(value ?? "");
    control.dispatchEvent(new Event("input"));
  }
}

/** The form's value of each of these. @param {HTMLFormElement} form @param {Choices} like */
export function chosen(form, like) {
  const data = new FormData(form);
  /** @param {string} name */
  const read = (name) => {
    if (typeof like[name] === "boolean") return data.has(name);
    const value = data.getAll(name).join(" ").trim();
    if (!value && BLANK_IS_NULL.includes(name)) return null;
    return name === "size" ? Number(value) : value;
  };
  return Object.fromEntries(Object.keys(like).map((name) => [name, read(name)]));
}

/**
 * `onSave` gets only what was changed here, so that it undoes no choice made in another tab.
 * @param {import("./screen.js").Screen} screen
 * @param {(settings: Choices, looks: Choices) => Promise<void>} onSave
 */
export function openSettings({ settings, looks }, onSave) {
  const status = element("p", { class: "status", role: "status" });
  const save = element("button", { class: "primary" }, text("page_play.save"));
  const cancel = button(text("page_play.cancel"), () => dialog.close());
  const form = element(
    "form",
    { class: "fields", id: "settings" },
    tick(text("page_play.tiles"), { name: "tiles" }),
    tick(text("page_play.sound"), { name: "sound" }),
    ...dealingFields(),
    element("div", { class: "full foot" }, status, cancel, save),
  );
  fill(form, { ...settings, ...looks });
  /** @param {Choices} before */
  const changes = (before) =>
    Object.fromEntries(
      Object.entries(chosen(form, before)).filter(([name, value]) => value !== before[name]),
    );
  form.addEventListener("submit", async (event) => {
    event.preventDefault();
    if (!new FormData(form).has("ops")) return say(status, text("page_play.no_signs"), "wrong");
    save.disabled = true;
    say(status, text("page_play.waiting"));
    try {
      await onSave(changes(settings), changes(looks));
      dialog.close();
    } catch (error) {
      say(status, /** @type {Error} */ (error).message, "wrong");
    }
    save.disabled = false;
  });
  const dialog = openDialog(text("page_play.settings"), form);
}

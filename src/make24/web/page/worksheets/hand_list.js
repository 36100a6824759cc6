// A box of hands, one a line, to which files can add.
import { button, element, field, say } from "../dom.js";
import { Asking } from "../solve/asking.js";
import { box, folded } from "../solve/choices.js";
import { valuesOf } from "../solve/question.js";
import { text } from "../words.js";

const MAX_FILE_BYTES = 750_000; // so that it fits one request
const READING = {
  column: "page_worksheets.column",
  target_column: "page_worksheets.target_column",
  sheet: "page_worksheets.sheet",
  key: "page_worksheets.key",
  encoding: "page_worksheets.encoding",
};

/** @param {File} file */
async function base64(file) {
  const bytes = new Uint8Array(await file.arrayBuffer());
  return btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join(""));
}

/**
 * @param {string} name of the field @param {string} label
 * @param {() => {faces?: string, has_target: boolean}} context what the rest of the form says
 */
export function handList(name, label, context) {
  const placeholder = "4 7 8 8\nA 5 5 J\n2 3 5 = 10";
  const lines = element("textarea", { name, rows: 5, placeholder, spellcheck: "false" });
  const picker = element("input", { type: "file", hidden: true });
  const open = button(text("page_worksheets.add_file"), () => picker.click());
  const clear = button(text("page_worksheets.clear"), () => write(""), { class: "quiet" });
  const again = button(text("page_worksheets.read_again"), () => read(), { class: "full" });
  const choices = Object.entries(READING).map(([name, code]) => field(text(code), box(name)));
  const howToRead = folded(text("page_worksheets.how_to_read"), ...choices, again);
  const told = element("p", { class: "aside", role: "status" });
  const reading = new Asking();
  /** @type {File | undefined} */
  let file;
  /** What the box held before and after that file was added. */
  let added = { before: "", after: "" };

  /** @param {string} value */
  function write(value) {
    say(told, "");
    lines.value = value;
    lines.dispatchEvent(new Event("input", { bubbles: true }));
  }

  async function read() {
    if (!file) return;
    const { name } = file;
    say(told, "");
    if (file.size > MAX_FILE_BYTES) return reading.refuse(text("page_worksheets.large_file"));
    const content = await base64(file).catch(() => null);
    if (!content) return reading.refuse(text("page_worksheets.lost_file", { name }));
    howToRead.hidden = false;
    const request = { name, content, ...context(), ...valuesOf(howToRead) };
    await reading.ask("hands", request, text("page_worksheets.reading", { name }), (found) => {
      const before = lines.value === added.after ? added.before : lines.value;
      write([before.trimEnd(), ...found.lines].filter(Boolean).join("\n"));
      added = { before, after: lines.value };
      const count = found.lines.length;
      say(told, [text("page_worksheets.added", { count, name }), ...found.notes].join(" "));
    });
    if (reading.isRefused) howToRead.open = true;
  }

  picker.addEventListener("change", () => {
    file = picker.files?.[0];
    added = { before: lines.value, after: lines.value };
    picker.value = ""; // so that the same file can be chosen again
    read();
  });
  howToRead.hidden = true;
  howToRead.addEventListener("input", (event) => event.stopPropagation());
  const actions = element("div", { class: "actions" }, open, clear, picker);
  const parts = [field(label, lines), actions, reading.node, told, howToRead];
  return element("div", { class: "hand-list full" }, ...parts);
}

/** The names of the fields that say how to read a file, and nothing about a worksheet. */
export const READING_FIELDS = Object.keys(READING);

// A worksheet's options beside a live preview. The PDF is made from what the preview was made from.
import { button, element, offerFile, say, sentence } from "../dom.js";
import { Asking } from "../solve/asking.js";
import { RULE_FIELDS } from "../solve/choices.js";
import { badLink, noteInAddress } from "../solve/question.js";
import { text } from "../words.js";
import { SheetForm } from "./form.js";
import { keep, recall } from "./keeping.js";
import { Pages } from "./pages.js";

const TYPING_PAUSE = 350; // ms
const FROM_A_LINK = ["hands", "target", "rules", ...RULE_FIELDS];

const saveButton = button(text("page_worksheets.save"), () => whenCurrent(saveHands));
const download = button(text("page_worksheets.download"), () => whenCurrent(downloadPdf), {
  class: "primary",
});
const newPuzzles = button(text("page_worksheets.new"), () => {
  form.forgetSeed();
  refresh();
});
const form = new SheetForm(saveButton);
const pages = new Pages(refresh);
const notes = element("ul", { id: "sheet-notes", "aria-live": "polite" });
const done = element("p", { class: "status", role: "status" });
const [previewing, printing] = [new Asking(), new Asking()];
const output = element("div", { id: "sheet-output" }, notes, pages.node);

/** @typedef {{sheet: object, save: string, saved: string}} Previewed */
/** What the preview shows, unless the form has changed since. @type {Previewed | null} */
let current = null;
let typingTimer = 0;

/** @param {HTMLElement} section */
export function start(section) {
  const actions = element("div", { class: "actions" }, download, newPuzzles);
  const bar = element("div", { id: "sheet-bar" }, previewing.node, printing.node, done, actions);
  const beside = element("div", { id: "sheet-side" }, output, bar);
  form.fill(recall());
  form.node.addEventListener("input", () => {
    outdate();
    typingTimer = setTimeout(refresh, TYPING_PAUSE);
  });
  section.append(element("h2", {}, text("page_worksheets.title")), form.node, beside);
}

/** @param {URLSearchParams} query */
export function show(query) {
  if (query.has("hands")) {
    const unfit = takeHands(query);
    noteInAddress("worksheets", {}); // or a reload would undo what is then typed
    outdate();
    if (unfit.length) return previewing.refuse(badLink(unfit));
  }
  if (!current) refresh();
}

export function hide() {
  clearTimeout(typingTimer);
  previewing.clear();
}

/** The hands come with their own target and rules. @param {URLSearchParams} query */
function takeHands(query) {
  const { fields, ...others } = form.kept;
  const sent = Object.fromEntries(FROM_A_LINK.map((name) => [name, query.get(name) ?? ""]));
  const faces = query.get("faces")?.replace("rank", "") ?? "";
  const rules = sent.rules || "standard";
  return form.fill({
    fields: { ...fields, ...sent, rules, own_faces: faces, source: "own" },
    ...others,
  });
}

function outdate() {
  hide();
  current = null;
  printing.clear();
  say(done, "");
  keep(form.kept);
  newPuzzles.hidden = form.isOwn;
  output.classList.add("outdated");
  notes.replaceChildren();
}

/** @param {(previewed: Previewed) => void} [then] */
function refresh(then) {
  outdate();
  const { sheet, save } = form.request;
  if (form.lacksHands) return say(done, text("page_worksheets.type_hands"));
  const request = { ...sheet, save, page: pages.place };
  previewing.ask("preview", request, text("page_worksheets.dealing"), (preview) => {
    form.keepSeed(preview.seed);
    keep(form.kept);
    const previewed = { ...form.request, saved: preview.saved };
    current = previewed;
    output.classList.remove("outdated");
    notes.append(
      ...preview.notes.map((/** @type {string} */ note) => element("li", {}, sentence(note))),
    );
    pages.show(preview);
    then?.(previewed);
  });
}

/** @param {(previewed: Previewed) => void} use */
const whenCurrent = (use) => (current ? use(current) : refresh(use));

/** @param {Previewed} previewed */
function downloadPdf({ sheet }) {
  say(done, "");
  printing.ask("worksheet", sheet, text("page_worksheets.printing"), (pdf) => {
    offer(pdf, "make24-worksheet.pdf");
  });
}

/** @param {Previewed} previewed */
function saveHands({ saved, save }) {
  offer(new Blob([saved]), `make24-hands.${save}`);
}

/** @param {Blob} file @param {string} name */
function offer(file, name) {
  offerFile(file, name);
  say(done, text("page_worksheets.downloaded", { name }), "won");
}

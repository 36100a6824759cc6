// The options of a worksheet: the common ones first, and the rest folded away.
import { element, field, select, tick } from "../dom.js";
import { box, FACES, folded, menu, RulesFields } from "../solve/choices.js";
import { control, fill, valuesOf } from "../solve/question.js";
import { language, text } from "../words.js";
import { Groups, levelMenu, skillMenu } from "./groups.js";
import { handList, READING_FIELDS } from "./hand_list.js";

/** @typedef {{fields: Record<string, string>, groups: import("./groups.js").Group[], seed?: string}} Kept */

const SOURCES = { "": "page_worksheets.dealt", own: "page_worksheets.own_hands" };
const DEALT_FACES = {
  "": "page_worksheets.no_faces",
  rank: "page_solve.faces_rank",
  ten: "page_solve.faces_ten",
};
const PAPERS = { "": "page_worksheets.a4", letter: "page_worksheets.letter" };
const SAVE_FORMATS = ["txt", "csv", "json", "jsonl"];
const DECOY_SHARES = [0.1, 0.2, 0.25, 0.3, 0.4, 0.5, 0.75, 1];

/** It is used only when the hands come from this source. @template {HTMLElement} T @param {T} node */
const ifDealt = (node) => Object.assign(node, { className: `${node.className} if-dealt` });
/** @template {HTMLElement} T @param {T} node */
const ifOwn = (node) => Object.assign(node, { className: `${node.className} if-own` });

/** @param {string} code @param {string} name */
const option = (code, name) => {
  const node = tick(text(code), { name });
  node.classList.add("wide");
  return node;
};

/** @param {string} name @param {string} usual */
const number = (name, usual) => box(name, { inputmode: "numeric", placeholder: usual });

/** @param {string} code */
const aside = (code) => element("p", { class: "aside full" }, text(code));

function decoyMenu() {
  const percent = new Intl.NumberFormat(language, { style: "percent" });
  /** @type {[string, string][]} */
  const shares = DECOY_SHARES.map((share) => [String(share), percent.format(share)]);
  return select("unsolvable", [["", text("page_worksheets.no_decoys")], ...shares]);
}

export class SheetForm {
  #rules = new RulesFields();
  #groups = new Groups();
  #seed = box("seed", { maxlength: 40 });

  /** @param {HTMLElement} saveButton saves the hands that were used */
  constructor(saveButton) {
    this.node = element(
      "form",
      { id: "sheet-form", class: "panel fields" },
      ...this.#common(),
      element(
        "div",
        { class: "sections full" },
        this.#cards(),
        this.#looks(),
        ifDealt(
          folded(
            text("page_worksheets.groups"),
            aside("page_worksheets.about_groups"),
            ...this.#groups.nodes,
          ),
        ),
        this.#otherWeeks(saveButton),
      ),
    );
    this.node.addEventListener("submit", (event) => event.preventDefault());
    this.node.addEventListener("input", () => this.#showWhatApplies());
    this.#showWhatApplies();
  }

  get isOwn() {
    return control(this.node, "source").value === "own";
  }

  get lacksHands() {
    return this.isOwn && !this.#fields().hands;
  }

  /** The seed that Python chose stands in the empty box, until the user types another. @param {string | null} seed */
  keepSeed(seed) {
    this.#seed.placeholder = seed ?? this.#seed.placeholder;
  }

  forgetSeed() {
    this.#seed.value = this.#seed.placeholder = "";
  }

  /** The fields of /api/worksheet, and the format to save its hands in. */
  get request() {
    const { source: _, own_faces: faces, save = "txt", ...fields } = this.#fields();
    const seed = fields.seed ?? (this.#seed.placeholder || undefined);
    const source = this.isOwn ? { faces } : { groups: this.#groups.values, seed };
    return { sheet: { ...fields, ...this.#rules.values, ...source }, save };
  }

  /** @returns {Kept} */
  get kept() {
    const fields = { ...this.#fields({ withDisabled: true }), ...this.#rules.values };
    return { fields, groups: this.#groups.values, seed: this.#seed.placeholder };
  }

  /** @param {Kept} kept @returns {string[]} the names of the fields that cannot take their values */
  fill({ fields, groups, seed }) {
    this.#seed.placeholder = seed ?? "";
    const unfit = [...fill(this.node, fields), ...this.#rules.fill(fields)];
    this.#groups.fill(groups);
    this.#showWhatApplies();
    for (const section of this.node.querySelectorAll(".sections > details")) {
      const { save: _, ...set } = valuesOf(/** @type {HTMLElement} */ (section));
      const hasRules = section.contains(this.#rules.game) && Object.keys(this.#rules.values).length;
      const isUsed = Object.keys(set).length || hasRules || section.querySelector(".group-row");
      section.toggleAttribute("open", Boolean(isUsed)); // so that no choice is out of sight
    }
    return unfit;
  }

  #fields({ withDisabled = false } = {}) {
    const fields = valuesOf(this.node, { withDisabled });
    for (const name of READING_FIELDS) delete fields[name];
    return fields;
  }

  #common() {
    const context = () => {
      const { own_faces: faces, target } = this.#fields();
      return { faces, has_target: Boolean(target) };
    };
    return [
      field(text("page_worksheets.source"), menu("source", SOURCES), "wide"),
      ifOwn(handList("hands", text("page_worksheets.one_a_line"), context)),
      ifDealt(field(text("page_worksheets.level"), levelMenu("level"))),
      ifDealt(field(text("page_worksheets.skill"), skillMenu("skill"))),
      ifDealt(field(text("page_worksheets.count"), number("count", "10"))),
      field(text("page_worksheets.versions"), number("versions", "1")),
      ifOwn(field(text("page_solve.faces"), menu("own_faces", FACES))),
      field(text("page_worksheets.sheet_title"), box("title", { maxlength: 80 }), "wide"),
    ];
  }

  #cards() {
    this.#rules.game.classList.add("wide");
    return folded(
      text("page_worksheets.cards_and_rules"),
      field(text("page_solve.target"), box("target")),
      ifDealt(field(text("page_solve.cards"), box("cards"))),
      ifDealt(field(text("page_study.size"), box("size"))),
      ifDealt(field(text("page_solve.faces"), menu("faces", DEALT_FACES))),
      ifDealt(aside("page_worksheets.about_ranges")),
      this.#rules.game,
      this.#rules.operations,
      this.#rules.steps,
      option("page_worksheets.fractions", "fractions"),
      ifDealt(option("page_study.unique", "unique")),
      ifDealt(field(text("page_worksheets.decoys"), decoyMenu(), "wide")),
    );
  }

  #looks() {
    return folded(
      text("page_worksheets.looks"),
      field(text("page_worksheets.paper"), menu("paper", PAPERS), "wide"),
      option("page_worksheets.large_print", "large_print"),
      option("page_worksheets.example", "example"),
      option("page_worksheets.hide_levels", "hide_levels"),
      option("page_worksheets.cut_out", "cut_out"),
    );
  }

  /** @param {HTMLElement} saveButton */
  #otherWeeks(saveButton) {
    const context = () => ({ faces: this.#fields().faces, has_target: true });
    const formats = select(
      "save",
      SAVE_FORMATS.map((format) => [format, `.${format}`]),
    );
    return folded(
      text("page_worksheets.other_weeks"),
      aside("page_worksheets.about_saving"),
      field(text("page_worksheets.save_format"), formats),
      saveButton,
      ifDealt(handList("exclude", text("page_worksheets.exclude"), context)),
      ifDealt(field(text("page_worksheets.seed"), this.#seed, "wide")),
      ifDealt(aside("page_worksheets.about_seed")),
    );
  }

  #showWhatApplies() {
    const unused = this.isOwn ? ".if-dealt" : ".if-own";
    for (const node of this.node.querySelectorAll(".if-dealt, .if-own")) {
      node.toggleAttribute("hidden", node.matches(unused));
    }
    for (const node of this.node.querySelectorAll("[name]")) {
      node.toggleAttribute("disabled", node.closest(unused) !== null);
    }
    control(this.node, "fractions").disabled = this.#rules.hasWholeSteps;
    const own = this.#rules.hasOwnCards && !this.isOwn ? text("page_study.usual") : null;
    for (const [name, usual] of Object.entries({ target: "24", cards: "1-10", size: "4" })) {
      control(this.node, name).setAttribute("placeholder", own ?? usual);
    }
  }
}

// The rows of ability groups.
import { button, element, field } from "../dom.js";
import { menu } from "../solve/choices.js";
import { LEVELS, SKILLS, text } from "../words.js";

/** @typedef {{name?: string, skill?: string, level?: string}} Group */

const MAX_GROUPS = 6; // the server's
const MAX_NAME = 30;

export const levelMenu = (name = "") => menu(name, { "": "page_worksheets.any_level", ...LEVELS });
export const skillMenu = (name = "") => menu(name, { "": "page_worksheets.any_skill", ...SKILLS });

export class Groups {
  #list = element("div", { class: "groups full" });
  #add = button(text("page_worksheets.add_group"), () => this.#addNext(), { class: "full" });
  /** @type {Map<Element, () => Group>} */
  #readers = new Map();
  nodes = [this.#list, this.#add];

  get values() {
    return [...this.#readers.values()].map((read) => read());
  }

  /** @param {Group[]} groups */
  fill(groups) {
    this.#readers.clear();
    this.#list.replaceChildren();
    for (const group of groups) this.#append(group);
  }

  #addNext() {
    const taken = this.values.map(({ name }) => name);
    const names = [..."ABCDEF"].map((letter) => text("worksheet.group_letter", { letter }));
    this.#append({ name: names.find((name) => !taken.includes(name)) }).select();
    this.#changed();
  }

  /** @param {Group} group */
  #append(group) {
    const name = element("input", { maxlength: MAX_NAME, autocomplete: "off" });
    const [skill, level] = [skillMenu(), levelMenu()];
    name.value = group.name ?? "";
    skill.value = group.skill ?? "";
    level.value = group.level ?? "";
    const remove = () => {
      this.#readers.delete(row);
      row.remove();
      this.#changed();
      this.#add.focus();
    };
    const row = element(
      "div",
      { class: "fields group-row" },
      field(text("page_worksheets.group_name"), name),
      button(text("page_worksheets.remove"), remove, { class: "quiet" }),
      field(text("page_worksheets.skill"), skill),
      field(text("page_worksheets.level"), level),
    );
    this.#readers.set(row, () => ({
      name: name.value,
      skill: skill.value || undefined,
      level: level.value || undefined,
    }));
    this.#list.append(row);
    this.#add.hidden = this.#readers.size >= MAX_GROUPS;
    return name;
  }

  #changed() {
    this.#add.hidden = this.#readers.size >= MAX_GROUPS;
    this.#list.dispatchEvent(new Event("input", { bubbles: true }));
  }
}

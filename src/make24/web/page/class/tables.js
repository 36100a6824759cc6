// A class's results by pupil, by puzzle and by skill.
import { button, element } from "../dom.js";
import { clock, openDialog } from "../play/parts.js";
import { text } from "../words.js";
import { aside, buttons, confirmThat, named } from "./parts.js";
import { badge, puzzleName, workList, workOn } from "./work.js";

/**
 * @typedef {import("./shapes.js").Results} Results
 * @typedef {import("./shapes.js").Totals} Totals
 * @typedef {import("../dom.js").Child} Child
 */

/** The first cell of a row names it. @param {string} label @param {Child[]} head @param {Child[][]} rows */
function tableOf(label, head, rows) {
  const line = (/** @type {Child[]} */ [first, ...cells]) =>
    element(
      "tr",
      {},
      element("th", { scope: "row" }, first),
      ...cells.map((cell) => element("td", {}, cell)),
    );
  const heads = head.map((name) => element("th", { scope: "col" }, name));
  const table = element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...heads)),
    element("tbody", {}, ...rows.map(line)),
  );
  const scrolling = { class: "scrolling", role: "group", tabindex: 0, "aria-label": label };
  return element("div", scrolling, table);
}

const totalsHead = () =>
  ["page_play.solved", "page_class.unaided", "page_class.missed", "page_class.usual_time"].map(
    (code) => text(code),
  );

/** @param {Totals} totals */
function totalsCells({ solved, reached, unaided, missed, usual_seconds: seconds }) {
  const bar = element("progress", { value: solved, max: reached || 1, "aria-hidden": true });
  const share = element("span", {}, `${solved}/${reached}`, bar);
  return [share, String(unaided), String(missed), solved ? clock(seconds) : "–"];
}

/** @param {import("./shapes.js").Pupil} pupil @param {Results} results @param {(token: string) => void} onRemove */
function openPupil(pupil, { puzzles }, onRemove) {
  const label = text("page_class.remove_result");
  const remove = () => {
    dialog.close();
    const warning = text("page_class.remove_warning", { name: pupil.name });
    confirmThat(label, warning, () => onRemove(pupil.token));
  };
  const removal = buttons(button(label, remove, { id: "remove-result" }));
  const dialog = openDialog(pupil.name, workList(pupil, puzzles), removal);
  dialog.classList.add("broad");
}

/** @param {Results} results @param {(token: string) => void} onRemove */
export function byPupil(results, onRemove) {
  const { pupils, puzzles } = results;
  if (!pupils.length) return [aside(text("page_class.no_results"))];
  const head = [
    text("challenge.column_name"),
    text("page_play.points"),
    text("page_play.solved"),
    text("challenge.column_helps"),
    text("page_play.time"),
    ...puzzles.map((puzzle, place) =>
      element("span", { title: puzzleName(puzzle, place) }, String(place + 1)),
    ),
  ];
  const rows = pupils.map((pupil) => [
    button(named(pupil.name), () => openPupil(pupil, results, onRemove), { class: "quiet" }),
    ...[pupil.points, pupil.solved, pupil.helps, clock(pupil.seconds)].map(String),
    ...puzzles.map((_, place) => badge(pupil.marks[place])),
  ]);
  return [tableOf(text("page_class.by_pupil"), head, rows), aside(text("page_class.key"))];
}

/**
 * @param {Results} results @param {(place: number) => boolean} isChosen
 * @param {(place: number, isChosen: boolean) => void} onChoice
 */
export function byPuzzle({ pupils, puzzles }, isChosen, onChoice) {
  const names = ["page_class.puzzle_head", "page_class.again_head", "page_class.skill"];
  const rows = puzzles.map((puzzle, place) => {
    const name = puzzleName(puzzle, place);
    const open = () => openDialog(name, workOn(pupils, place)).classList.add("broad");
    const label = text("page_class.choose", { name });
    const tick = element("input", { type: "checkbox", "aria-label": label });
    tick.checked = isChosen(place);
    tick.addEventListener("change", () => onChoice(place, tick.checked));
    const level = element("small", {}, puzzle.level ? text(`level.${puzzle.level}`) : "");
    return [
      button(name, open, { class: "quiet" }),
      tick,
      element("span", {}, puzzle.skill, level),
      ...totalsCells(puzzle),
    ];
  });
  const head = [...names.map((code) => text(code)), ...totalsHead()];
  return [tableOf(text("page_class.by_puzzle"), head, rows)];
}

/** @param {Results} results */
export function bySkill({ skills }) {
  const head = [text("page_class.skill"), ...totalsHead(), text("page_class.missed_by")];
  const rows = skills.map((skill) => [
    element(
      "span",
      {},
      skill.name,
      element("small", {}, text("page_class.size", { count: skill.count })),
    ),
    ...totalsCells(skill),
    element("span", { class: "names" }, ...skill.missed_by.map(named)),
  ]);
  return [tableOf(text("page_class.by_skill"), head, rows)];
}

// Records: totals, results by skill, hands to try again, and the history.
import { post } from "../api.js";
import { element, say } from "../dom.js";
import { clock, figure, MODE_NAMES, stars } from "../play/parts.js";
import { isPlayerSaved, onOtherTab, playerIn, storedPlayer } from "../store.js";
import { language, text } from "../words.js";

/**
 * @typedef {import("../play/screen.js").Mode} Mode
 * @typedef {{link: string, cards: string, target: string, rules: string}} Puzzle
 * @typedef {object} Records
 * @property {number} points
 * @property {number} solved
 * @property {number} best_run
 * @property {number} most_stars
 * @property {{mode: Mode, points: number, streak: number, best_streak: number}[]} tallies
 * @property {{level: string, seconds: number}[]} times
 * @property {{skill: string, played: number, solved: number, unaided: number, seconds: number}[]} skills
 * @property {Puzzle[]} missed
 * @property {(Puzzle & import("../play/screen.js").Result & {at: number, mode: Mode})[]} history
 * @typedef {Node | string | number} Cell
 */

const status = element("p", { class: "status", role: "status" });
const content = element("div");
let asked = 0; // only the latest reply is drawn
let isShown = false;

/** @param {string} title @param {(Node | string)[]} children */
const part = (title, ...children) =>
  element("div", { class: "panel" }, element("h3", {}, title), ...children);

/** @param {string[]} heads @param {Cell[][]} rows */
function table(heads, rows) {
  /** @param {Cell} cell */
  const td = (cell) =>
    element("td", {}, typeof cell === "number" ? cell.toLocaleString(language) : cell);
  return element(
    "table",
    {},
    element("thead", {}, element("tr", {}, ...heads.map((code) => element("th", {}, text(code))))),
    element("tbody", {}, ...rows.map((cells) => element("tr", {}, ...cells.map(td)))),
  );
}

/** @param {Puzzle} puzzle */
function retryLink({ link, cards, target, rules }) {
  const hand = `${cards} →\u00a0${target}`;
  const href = `#play?${new URLSearchParams({ retry: link })}`;
  const label = text("page_records.retry", { hand });
  return element(
    "a",
    { href, title: label, "aria-label": label },
    hand,
    rules && element("small", {}, rules),
  );
}

/** @param {Records["skills"]} skills */
function skillTable(skills) {
  const rows = skills.map(({ skill, played, solved, unaided, seconds }) => [
    text(`skill.${skill}`),
    element(
      "span",
      {},
      text("page_records.of", { part: solved, whole: played }),
      element("progress", { max: played, value: solved, "aria-hidden": true }),
    ),
    unaided,
    solved ? clock(seconds / solved) : "–",
  ]);
  return table(
    ["page_records.skill", "page_records.solved", "page_records.unaided", "page_records.mean_time"],
    rows,
  );
}

/** @param {Records["history"]} history @param {number} mostStars */
function historyTable(history, mostStars) {
  const dates = new Intl.DateTimeFormat(language, { month: "short", day: "numeric" });
  const rows = history.map((row) => [
    element(
      "span",
      {},
      dates.format(row.at * 1000),
      element("small", {}, text(MODE_NAMES[row.mode])),
    ),
    retryLink(row),
    row.stars
      ? element("span", {}, stars(row.stars, mostStars), element("small", {}, `+${row.points}`))
      : text("page_play.skipped"),
    clock(row.seconds),
  ]);
  return table(
    ["page_records.when", "page_records.puzzle", "page_records.result", "page_records.time"],
    rows,
  );
}

/** @param {Records} records */
function draw({ points, solved, best_run, most_stars, tallies, times, skills, missed, history }) {
  const empty = () => element("p", {}, text("page_records.empty"));
  /** @param {Node[]} figures */
  const row = (figures) => element("div", { class: "figures" }, ...figures);
  const totals = row([
    figure(text("page_records.points"), points),
    figure(text("page_records.solved"), solved),
    figure(text("page_records.best_run"), best_run),
  ]);
  const modes = table(
    ["page_records.mode", "page_records.points", "page_records.streak", "page_records.best_streak"],
    tallies.map((tally) => [
      text(MODE_NAMES[tally.mode]),
      tally.points,
      tally.streak,
      tally.best_streak,
    ]),
  );
  const bests = times.map(({ level, seconds }) =>
    figure(text(`level.${level}`), text("page_records.seconds", { seconds })),
  );
  const hands = element(
    "ul",
    { id: "missed" },
    ...missed.map((puzzle) => element("li", {}, retryLink(puzzle))),
  );
  content.replaceChildren(
    element("div", { class: "panel", id: "totals" }, totals),
    part(text("page_records.by_skill"), skills.length ? skillTable(skills) : empty()),
    part(text("page_records.missed"), missed.length ? hands : text("page_records.none_missed")),
    part(text("page_records.by_mode"), modes),
    part(text("page_records.times"), bests.length ? row(bests) : empty()),
    part(
      text("page_records.history"),
      history.length ? historyTable(history, most_stars) : empty(),
    ),
    element(
      "p",
      { class: "note" },
      text(isPlayerSaved() ? "page_records.kept_here" : "page_play.not_saved"),
    ),
  );
}

/** @param {HTMLElement} section */
export function start(section) {
  section.append(element("h2", {}, text("page_records.title")), status, content);
  onOtherTab(() => isShown && show());
}

export async function show() {
  isShown = true;
  const mine = ++asked;
  if (!content.hasChildNodes()) say(status, text("page_play.waiting"));
  try {
    const records = await post("records", {
      player: playerIn(storedPlayer()),
      now: Date.now() / 1000,
    });
    if (mine !== asked) return;
    say(status, "");
    draw(records);
  } catch (error) {
    say(status, /** @type {Error} */ (error).message, "wrong");
  }
}

export function hide() {
  isShown = false;
}

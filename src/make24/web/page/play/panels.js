// What stands in the middle of the table when there are no cards to play.
import { button, element, sentence, span } from "../dom.js";
import { maths, roundItems } from "../maths.js";
import { language, text } from "../words.js";
import { openDays, openShare, openSolutions } from "./dialogs.js";
import { clock, dayName, figure, stars } from "./parts.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("./screen.js").Round} Round
 * @typedef {(action: import("./screen.js").Action) => void} Act
 */

/** @param {(Node | string)[]} children */
const row = (...children) => element("div", { class: "row" }, ...children);

/** @param {string} title @param {(Node | string)[]} facts @param {(Node | string)[]} buttons */
const panel = (title, facts, buttons) => [
  element("div", { class: "facts", role: "status" }, element("h3", {}, title), ...facts),
  element("div", { class: "choices" }, ...buttons),
];

/** None while there is a round to play. @param {Screen} screen @param {Act} act */
export function panelFor(screen, act) {
  const { round, run, daily, trouble } = screen;
  if (round) return round.is_over ? result(screen, round, act) : null;
  if (trouble) return panel("", [element("p", {}, sentence(trouble))], [retry(act)]);
  if (daily) return dayResult(daily, screen.most_stars, act);
  return run ? runResult(run, act) : null;
}

/** @param {Act} act */
const retry = (act) =>
  button(text("page.try_again"), () => act({ kind: "look" }), { class: "primary" });

/** @param {Round} round */
function titleOf({ result, rounds, reply, is_first_way }) {
  if (result?.ending === "skipped") return text("page_play.skipped");
  if (result?.ending === "near") return text("page_play.near");
  if (!is_first_way && reply === "won") return text("page_play.new_way");
  return rounds.length || reply !== "won" ? text("page_play.won") : text("page_play.proved");
}

/** @param {Screen} screen @param {Round} round @param {Act} act */
function result({ daily, most_stars }, round, act) {
  const { result, solutions } = round;
  const isPlainWin = round.reply === "won" && round.rounds.length > 0;
  const facts = [
    isPlainWin
      ? span("prize", maths(round.target))
      : span("dealt", ...round.dealt.map((face) => span("", face))),
    result?.stars ? stars(result.stars, most_stars) : "",
    isPlainWin ? element("ol", { class: "rounds" }, ...roundItems(round.rounds)) : "",
    element("p", { id: "verdict" }, round.message),
  ];
  if (result?.stars && round.is_first_way) {
    const time = text(round.is_best_time ? "page_play.best_time" : "page_play.time");
    facts.push(
      row(
        figure(time, clock(result.seconds)),
        figure(text("page_play.points"), `+${result.points}`),
      ),
    );
  }
  const isLast = round.is_last || (daily && daily.number === daily.count);
  const onward = round.waiting ? "page_play.back" : isLast ? "page_play.see_day" : "page_play.next";
  const title = result ? titleOf(round) : "";
  return panel(title, facts, [
    button(text(onward), () => act({ kind: "next" }), { id: "next", class: "primary" }),
    round.can_go_again
      ? button(text("page_play.again"), () => act({ kind: "again" }), { id: "again" })
      : "",
    solutions.length
      ? button(text("page_play.solutions"), () => openSolutions(round), { id: "solutions" })
      : "",
  ]);
}

/** @param {import("./screen.js").Run} run @param {Act} act */
function runResult(run, act) {
  const isOver = run.state === "over";
  const label = text(isOver ? "page_play.play_again" : "page_play.start");
  const start = button(label, () => act({ kind: "start" }), { id: "start", class: "primary" });
  const best = figure(text("page_play.best"), run.best);
  if (!isOver) {
    const rules = element("p", {}, text("page_play.run_rules", { time: clock(run.seconds_left) }));
    return panel(text("page_play.beat_the_clock"), [rules, run.best ? best : ""], [start]);
  }
  const figures = row(
    figure(text("page_play.points"), run.points),
    figure(text("page_play.solved"), run.solved),
    best,
  );
  const praise = run.is_best ? element("p", {}, text("page_play.best_run")) : "";
  return panel(text("page_play.time_up"), [figures, praise], [start]);
}

/** @param {import("./screen.js").Daily} daily @param {number} mostStars @param {Act} act */
function dayResult(daily, mostStars, act) {
  const { day, scores, summary, today } = daily;
  const lines = scores.map((score) =>
    row(stars(score.stars, mostStars), span("took", score.stars ? clock(score.seconds) : "–")),
  );
  const points = scores.reduce((sum, score) => sum + score.points, 0);
  const time = new Date(today).toLocaleTimeString(language, { timeStyle: "short" });
  const share = text("page_play.share_result");
  return panel(
    text("page_play.day_title", { day: dayName(day, today) }),
    [
      element("div", { class: "day" }, ...lines),
      row(
        figure(text("page_play.points"), points),
        figure(text("page_play.days_running"), daily.days_running),
      ),
      element("p", {}, text("page_play.come_back", { time })),
    ],
    [
      button(share, () => openShare(share, `daily=${day}`, summary), {
        id: "share-day",
        class: "primary",
      }),
      button(text("page_play.past_days"), () =>
        openDays(daily, (day) => act({ kind: "day", day })),
      ),
    ],
  );
}

// Practice, the timed run and the daily puzzle: what to deal next, and what to remember.
import { Lost, post } from "./api.js";
import * as board from "./board.js";
import { byId, counted, say, span } from "./dom.js";
import * as dialog from "./settings.js";
import { game, records, save } from "./store.js";

const LINK_FIELDS = ["target", "rules", "ops", "whole", "faces"];
let queue = Promise.resolve();

// One request at a time and in order, however fast the player taps.
function inTurn(task) {
  queue = queue.then(async () => {
    try {
      await task();
    } catch (error) {
      byId("trouble").textContent = error.message;
      byId("trouble").hidden = false;
    }
    save({ game });
    showScores();
  });
}

function showScores() {
  for (const button of document.querySelectorAll("[data-mode]")) button.setAttribute("aria-pressed", button.dataset.mode === game.mode);
  const { mode, run, round } = game;
  const resting = mode === "timed" && !run?.ends;
  const left = Math.max(0, Math.ceil((run?.ends - Date.now()) / 1000));
  const clock = span("clock", `${Math.floor(left / 60)}:${String(left % 60).padStart(2, "0")}`);
  const texts = {
    practice: [`Streak ${records.streak}`, `Best ${records.bestStreak}`],
    daily: [`Streak ${records.streak}`, round?.day ?? ""],
    timed: resting ? ["", `Best ${records.bestScore}`] : [clock, `Score ${run?.score}`],
  }[mode];
  byId("left-score").replaceChildren(texts[0]);
  byId("right-score").replaceChildren(texts[1]);
  byId("curtain").hidden = !resting;
  byId("board").hidden = byId("share").hidden = resting;
  if (!resting) return;
  byId("controls").hidden = byId("review").hidden = true;
  byId("curtain-title").textContent = run ? counted(run.score, "point") : "Beat the clock";
  byId("curtain-text").textContent = run
    ? `Time is up. You solved ${counted(run.solved, "puzzle")}.`
    : "Solve all you can. Harder puzzles score more, and hints cost points.";
  byId("start").textContent = run ? "Play again" : "Start";
}

async function begin(view, extra = {}) {
  game.round = { puzzle: view.puzzle, progress: view.progress, day: view.day, began: Date.now(), ...extra };
  byId("link").hidden = true;
  byId("answer").value = "";
  showScores();
  await board.show(view, "deal");
}

async function deal(request = dialog.dealRequest()) {
  const view = await post("deal", { ...request, avoid: game.recent });
  game.recent = [view.puzzle.numbers, ...game.recent].slice(0, 200);
  history.replaceState(null, "", location.pathname + location.hash);
  return view;
}

async function enter(mode) {
  const view = mode === "timed" ? null : await (mode === "daily" ? post("daily", {}) : deal());
  Object.assign(game, { mode, run: null, round: null });
  byId("trouble").hidden = true;
  if (view) await begin(view);
}

function record(view) {
  const won = view.progress.outcome === "won";
  game.round.counted = true; // finding another way, or a reload, counts for nothing more
  if (game.round.day === records.lastDaily) return;
  records.lastDaily = game.round.day ?? records.lastDaily;
  records.streak = won && view.points ? records.streak + 1 : 0;
  records.bestStreak = Math.max(records.bestStreak, records.streak);
  if (won && view.difficulty && !view.progress.helps) {
    const { level } = view.difficulty;
    const seconds = Math.round((Date.now() - game.round.began) / 100) / 10;
    records.bestSeconds[level] = Math.min(records.bestSeconds[level] ?? Infinity, seconds);
  }
  if (won && game.run?.ends) Object.assign(game.run, { score: game.run.score + view.points, solved: game.run.solved + 1 });
  save({ records });
}

function act(action, move) {
  inTurn(async () => {
    if (!game.round) return;
    const { puzzle, progress } = game.round;
    const view = await post("round", { puzzle, progress, action, move });
    byId("trouble").hidden = true;
    game.round.progress = view.progress;
    const ended = view.progress.outcome !== "playing" && !game.round.counted;
    if (ended) record(view);
    await board.show(view, action, move);
    if (ended && game.run?.ends) {
      await begin(await deal());
      say(byId("message"), view.reply === "won" ? `Correct! +${view.points}` : view.message, view.reply);
    }
  });
}

async function startRun() {
  const view = await deal();
  game.run = { ends: Date.now() + view.run_seconds * 1000, score: 0, solved: 0 };
  await begin(view);
}

function tick() {
  if (!game.run?.ends) return;
  if (Date.now() < game.run.ends) return showScores();
  game.run.ends = 0;
  inTurn(() => {
    game.round = null;
    records.bestScore = Math.max(records.bestScore, game.run?.score ?? 0);
    save({ records });
  });
}

async function share() {
  const { puzzle } = game.round;
  const query = new URLSearchParams({ cards: [puzzle.numbers].flat().join(" ") });
  for (const name of LINK_FIELDS) if (puzzle[name] || puzzle[name] === 0) query.set(name, puzzle[name]);
  Object.assign(byId("link"), { value: `${location.origin}${location.pathname}?${query}`, hidden: false }).select();
  await navigator.clipboard?.writeText(byId("link").value).then(() => say(byId("message"), "The link is copied."), () => {});
}

// A shared link comes first, then the round that was left, then a new one.
async function resume() {
  const link = location.search, query = new URLSearchParams(link);
  const today = new Date().toISOString().slice(0, 10);
  try {
    if (query.has("cards") && game.round?.link !== link) {
      const given = LINK_FIELDS.filter((name) => query.has(name)).map((name) => [name, query.get(name)]);
      const view = await post("round", { puzzle: { numbers: query.get("cards"), ...Object.fromEntries(given) } });
      Object.assign(game, { mode: "practice", run: null });
      await begin(view, { link });
    } else if (game.round && (game.mode !== "daily" || game.round.day === today)) {
      const { puzzle, progress } = game.round;
      await begin(await post("round", { puzzle, progress }), game.round);
    } else {
      await enter(game.mode);
    }
  } catch (error) {
    if (!(error instanceof Lost)) await enter("practice");
    throw error;
  }
}

export function start() {
  board.listen(act);
  dialog.listen(async (request) => {
    const view = await deal(request);
    Object.assign(game, { mode: game.mode === "timed" ? "timed" : "practice", run: null, round: null });
    inTurn(() => game.mode === "timed" || begin(view));
  });
  for (const button of document.querySelectorAll("[data-mode]")) {
    button.addEventListener("click", () => inTurn(() => enter(button.dataset.mode)));
  }
  byId("next").addEventListener("click", () => inTurn(async () => (game.run?.ends ? begin(await deal()) : enter("practice"))));
  byId("start").addEventListener("click", () => inTurn(startRun));
  byId("share").addEventListener("click", () => game.round && share());
  setInterval(tick, 250);
  inTurn(resume);
}

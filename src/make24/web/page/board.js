// Shows a round, and turns taps and keys into requests for actions. It knows no rule of the game.
import { card, dealIn, pop, shake, slide } from "./cards.js";
import { byId, counted, element, say, sentence } from "./dom.js";
import { maths, roundItems, way } from "./maths.js";

const letter = (text) => ({ kind: "number", text });
const DRAWN = { "^": "power", "^^": "root" };
const ACTION_KEYS = { u: "undo", Backspace: "undo", h: "hint", n: "claim", s: "skip" };
const OPERATION_KEYS = { x: "*", ":": "/", r: "^^", p: "^" };

let view, act;
let picked = null, operation = null;

const cardAt = (place) => byId("cards").querySelector(`[data-slot="${place}"]`);
const allCards = () => [...byId("cards").querySelectorAll(".card")];

function mark() {
  for (const node of allCards()) node.setAttribute("aria-pressed", Number(node.dataset.slot) === picked);
  for (const node of byId("operations").children) node.setAttribute("aria-pressed", node.dataset.op === operation);
}

function pickCard(place) {
  if (operation && picked !== place) act("move", [picked, operation, place]);
  [picked, operation] = [place, null]; // after a move the result is here, ready for the next step
  mark();
}

function unpick() {
  picked = operation = null;
  mark();
}

function pickOperation(op) {
  if (picked === null) return say(byId("message"), "Pick a card first.");
  operation = op;
  mark();
}

function operationButton({ symbol, sign, name }) {
  const face = symbol in DRAWN ? maths({ text: name, maths: { kind: DRAWN[symbol], parts: [letter("a"), letter("b")] } }) : sign;
  return element("button", { "data-op": symbol, "aria-label": name, title: name }, face);
}

function showReview() {
  const { solutions, more, difficulty } = view;
  byId("review").hidden = !solutions.length;
  byId("review").open = view.progress.outcome === "skipped";
  const rated = difficulty ? ` · ${sentence(`${difficulty.level}: ${difficulty.why}`)}` : "";
  byId("review-title").textContent = `See ${counted(solutions.length, "solution")}${more ? " (there may be more)" : ""}${rated}`;
  byId("ways").replaceChildren(...solutions.map(way));
  byId("again").hidden = !view.progress.found.length || (!more && solutions.every((solution) => solution.found));
}

export async function show(next, action, move) {
  const joined = Array.isArray(move) && next.progress.moves.length > view.progress.moves.length;
  if (joined) await slide(cardAt(move[0]), cardAt(move[2]));
  const focused = document.activeElement;
  const isNew = action === "deal";
  view = next;
  const over = view.progress.outcome !== "playing";
  if (over || (!joined && action !== "hint")) unpick();

  byId("goal").replaceChildren("Make", maths(view.target));
  byId("cards").replaceChildren(...view.slots.map((slot, place) => element("div", { class: "slot" }, slot ? card(slot, place) : "")));
  if (isNew) byId("operations").replaceChildren(...view.operations.map(operationButton));
  byId("rounds").replaceChildren(...roundItems(view.rounds));
  const idle = over || view.rounds.length ? "" : "Tap a card, a sign and a card.";
  const isRound = action === "move" && view.reply === "moved"; // the rounds below already say it
  say(byId("message"), isRound ? "" : view.message || idle, view.reply);
  byId("operations").hidden = byId("controls").hidden = over;
  byId("afterwards").hidden = !over;
  byId("undo").disabled = !view.progress.moves.length;
  for (const node of allCards()) {
    node.disabled = over;
    node.classList.toggle("won", view.progress.outcome === "won" && node.classList.contains("made"));
  }
  showReview();
  mark();

  if (over) byId("next").focus({ preventScroll: true });
  else if (focused.matches(".card, #afterwards *, #start, :disabled")) (cardAt(picked ?? focused.dataset.slot) ?? allCards()[0]).focus({ preventScroll: true });
  if (isNew) dealIn(allCards());
  if (joined) pop(cardAt(move[2]));
  if (view.reply === "wrong") shake(byId("message"));
  if (typeof move === "string" && view.reply !== "wrong") byId("answer").value = "";
}

function onKey(event) {
  if (event.ctrlKey || event.metaKey || event.altKey || !byId("controls").offsetParent || byId("settings").open) return;
  if (event.target.matches("input")) {
    if (event.key === "Escape") allCards()[0].focus();
    return;
  }
  const key = event.key.length === 1 ? event.key.toLowerCase() : event.key;
  const op = OPERATION_KEYS[key] ?? key;
  const step = { ArrowLeft: -1, ArrowRight: 1 }[key];
  if (/^[\d(ajqk]$/.test(key)) return byId("answer").focus(); // and the key lands in the box
  if (step) {
    const cards = allCards();
    const at = cards.indexOf(document.activeElement);
    cards.at(at < 0 ? 0 : (at + step) % cards.length).focus();
  } else if (view.operations.some(({ symbol }) => symbol === op)) pickOperation(op);
  else if (key in ACTION_KEYS) act(ACTION_KEYS[key]);
  else if (key === "Escape") unpick();
  else return;
  event.preventDefault();
}

export function listen(takeAction) {
  act = takeAction;
  byId("board").addEventListener("click", ({ target }) => {
    const { slot, op } = target.closest("button")?.dataset ?? {};
    if (slot) pickCard(Number(slot));
    if (op) pickOperation(op);
  });
  for (const action of ["undo", "hint", "claim", "skip", "again"]) byId(action).addEventListener("click", () => act(action));
  byId("typed").addEventListener("submit", (event) => {
    event.preventDefault();
    if (byId("answer").value.trim()) act("move", byId("answer").value);
  });
  addEventListener("keydown", (event) => view && onKey(event));
}

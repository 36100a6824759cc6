// Play: sends what the player does to Python, and has the table draw what comes back.
import { Refused } from "../api.js";
import { button, element, say } from "../dom.js";
import { lastScreen, onOtherTab, startAfresh } from "../store.js";
import { text } from "../words.js";
import { commandIn, listenToKeys } from "./keys.js";
import { Presses } from "./presses.js";
import { Damaged, take } from "./session.js";
import { openSettings } from "./settings.js";
import { Table } from "./table.js";

/**
 * @typedef {import("./screen.js").Action} Action
 * @typedef {import("./presses.js").Context} Context
 */

const IN_ROUND = ["move", "undo", "hint", "claim", "skip", "again", "next"];
const LOOK = { kind: "look" };
const TICK = 200; // ms
const ENDING_PAUSE = 2000; // ms, in case Python refuses

const trouble = element("p", { id: "trouble", class: "trouble", role: "alert", hidden: true });
const presses = new Presses(showTrouble);
/** @type {Table} */
let table;
let isShown = false;
let isLooking = false;
let nextEnding = 0;

/** @param {Error} error */
function showTrouble(error) {
  if (!(error instanceof Refused || error instanceof Damaged)) reportError(error);
  const afresh = () => {
    startAfresh();
    trouble.hidden = true;
    look();
  };
  const way =
    error instanceof Damaged
      ? button(text("page_play.start_afresh"), afresh)
      : button(text("page_play.close"), () => trouble.toggleAttribute("hidden", true));
  trouble.replaceChildren(element("span", {}, error.message), way);
  trouble.hidden = false;
}

/** @param {Action} action @param {Context} context */
async function send(action, context) {
  const sent = IN_ROUND.includes(action.kind)
    ? { ...action, position: table.screen?.position }
    : action;
  const screen = await take(sent, context);
  if (action !== LOOK) trouble.hidden = true;
  table.show(screen, sent);
}

/** A press belongs to the puzzle that was showing, and lapses with it. @param {import("./presses.js").Task} task */
function press(task) {
  const shown = () => `${table.screen?.round?.number} ${table.screen?.round?.is_over}`;
  const meant = shown();
  presses.press((context) => (shown() === meant ? task(context) : undefined));
}

/** @param {Action} action */
function act(action) {
  if (!IN_ROUND.includes(action.kind)) return presses.press((context) => send(action, context));
  const isRepeated = presses.isSlow; // the player is most likely pressing again for want of a reply
  if (!isRepeated && !table.commands[action.kind]?.disabled)
    press((context) => send(action, context));
}

/** @param {number | null} place @param {Context} context */
async function tapCard(place, context) {
  const move = place === null ? null : table.board.tapCard(place);
  if (move) await send({ kind: "move", move }, context);
  else table.showMessage();
}

/** @param {string} symbol */
function onSign(symbol) {
  press(() => {
    if (table.board.tapSign(symbol)) table.showMessage();
    else say(table.message, text("page_play.pick_first"));
  });
}

/** The box is emptied at once, so that Enter twice is one move. A wrong answer comes back. @param {string} typed */
function onAnswer(typed) {
  if (presses.isSlow) return;
  table.box.value = "";
  const kind = commandIn(typed);
  if (kind) return act({ kind });
  press(async (context) => {
    const before = table.screen?.position;
    try {
      await send({ kind: "move", move: typed }, context);
    } finally {
      if (table.screen?.position === before) table.box.value ||= typed;
    }
  });
}

function onSettings() {
  if (!table.screen) return;
  openSettings(
    table.screen,
    (changed, changedLooks) =>
      new Promise((done, fail) =>
        presses.insist((context) => {
          const settings = { ...table.screen?.settings, ...changed };
          const looks = { ...table.screen?.looks, ...changedLooks };
          return send({ kind: "settings", settings, looks }, context).then(done, fail);
        }),
      ),
  );
}

function look() {
  if (isLooking) return;
  isLooking = true;
  presses.insist((context) =>
    send(LOOK, context).finally(() => {
      isLooking = false;
    }),
  );
}

/** Python ends a run when it is next told the time. */
function endRun() {
  if (!table.tick() || Date.now() < nextEnding) return;
  nextEnding = Date.now() + ENDING_PAUSE;
  look();
}

/** It saves nothing, or two tabs would answer each other for ever. */
function followOtherTab() {
  presses.insist(async (context) =>
    table.show(lastScreen() ?? (await take(LOOK, { ...context, keep: false }))),
  );
}

/** What the address asks for. @param {URLSearchParams} query after the # @returns {Action | null} */
function asked(query) {
  const link = new URLSearchParams(location.search);
  if (query.has("retry")) return { kind: "retry", link: query.get("retry") };
  if (link.has("daily")) return { kind: "day", day: link.get("daily") };
  const isLink = [...link.keys()].some((name) => "cards".startsWith(name));
  return isLink ? { kind: "link", link: location.search } : null;
}

/** The game has it now, so a reload must not open it again. */
function forgetLink() {
  const language = new URLSearchParams(location.search).get("language");
  const query = language ? `?${new URLSearchParams({ language })}` : "";
  history.replaceState(
    null,
    "",
    location.pathname + query + (isShown ? location.hash.split("?")[0] : location.hash),
  );
}

/** @param {HTMLElement} section */
export function start(section) {
  table = new Table(section, {
    act,
    onSign,
    onAnswer,
    onSettings,
    onCard: (place) => press((context) => tapCard(place, context)),
  });
  section.append(element("div", { class: "notices" }, presses.sign, trouble));
  listenToKeys({
    round: () => (isShown && !document.querySelector("dialog[open]") ? table.round : null),
    box: table.box,
    command: (kind) => act({ kind }),
    sign: onSign,
    moveFocus: (step) => press(() => table.board.focus(step)),
    pickFocused: () => press((context) => tapCard(table.board.cursor, context)),
    putDown: () =>
      press(() => {
        table.board.putDown();
        if (table.board.cursor === null) table.board.focus();
        table.showMessage();
      }),
  });
  onOtherTab(followOtherTab);
  document.addEventListener("visibilitychange", () => isShown && !document.hidden && look());
  setInterval(endRun, TICK);
}

/** @param {URLSearchParams} query */
export function show(query) {
  isShown = true;
  const action = asked(query);
  if (!action) {
    const last = lastScreen();
    if (last) presses.insist(() => table.show(last));
    return look();
  }
  presses.insist(async (context) => {
    try {
      await send(action, context);
    } catch (error) {
      if (!(error instanceof Damaged)) look();
      throw error;
    } finally {
      forgetLink();
    }
  });
}

export function hide() {
  isShown = false;
}

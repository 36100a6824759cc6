// The projector: sends each press to Python, and has the stage draw what comes back.
import { Refused } from "../api.js";
import { button, element } from "../dom.js";
import { openDialog } from "../play/parts.js";
import { Presses } from "../play/presses.js";
import { text } from "../words.js";
import { listenToKeys } from "./keys.js";
import { Session } from "./session.js";
import { setupForm } from "./setup.js";
import { Stage } from "./stage.js";

/**
 * @typedef {import("./screen.js").Action} Action
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("../play/presses.js").Context} Context
 */

const CONTROLS = ["pause", "more", "less", "blank", "restart"]; // these hold on any slide
const TICK = 100; // ms

const trouble = element("p", { class: "trouble", role: "alert", hidden: true });
const presses = new Presses(showTrouble);
/** @type {Stage} */
let stage;
/** @type {Session | null} */
let session = null;
let isShown = false;
let isLooking = false;

/** @param {Error} error */
function showTrouble(error) {
  if (!(error instanceof Refused)) reportError(error);
  const close = button(text("page_play.close"), () => trouble.toggleAttribute("hidden", true));
  trouble.replaceChildren(element("span", {}, error.message), close);
  trouble.hidden = false;
}

/** @param {Session} from @param {Screen} screen */
function draw(from, screen) {
  if (from !== session) return from.stop();
  if (screen.stage === "ready" && stage.screen?.stage !== "ready") offerStart(from);
  trouble.hidden = true;
  stage.show(screen);
  stage.tick(from.clock());
}

/** @param {Session} to @param {Action} action @param {Context} context */
async function send(to, action, context) {
  draw(to, await to.take(action, context));
}

/** A press belongs to the screen that was showing. @param {(context: Context) => Action | false | undefined} meaning */
function press(meaning) {
  const [to, position] = [session, stage.screen?.position];
  if (!to || !position) return;
  presses.press(async (context) => {
    const action = to === session && meaning(context);
    if (!action) return;
    await send(to, CONTROLS.includes(action.kind) ? action : { ...action, position }, context);
  });
}

/** What a form asks for, which tells the form how it went. @param {(context: Context) => Promise<void>} task */
const submit = (task) =>
  new Promise((done, fail) => presses.insist((context) => task(context).then(done, fail)));

/** @param {Session} to */
function offerStart(to) {
  const form = setupForm({ label: text("page_projector.start") }, ({ options }) =>
    submit((context) => send(to, { kind: "options", options }, context)),
  );
  stage.setup.replaceChildren(form);
}

function offerQuickStart() {
  const kind = { label: text("page_projector.start"), isQuickStart: true };
  const form = setupForm(kind, ({ options, settings, count }) =>
    submit(async (context) => {
      const begun = new Session({ settings, count, seed: String(Math.random()) });
      await begun.take({ kind: "options", options }, context);
      if (form.isConnected && isShown) location.hash = `#projector?challenge=${begun.challenge}`;
    }),
  );
  stage.setup.replaceChildren(form);
}

function openOptions() {
  const [to, options] = [session, stage.screen?.options];
  if (!to) return;
  const form = setupForm({ label: text("page_play.save"), options }, async (setup) => {
    await submit((context) => send(to, { kind: "options", options: setup.options }, context));
    dialog.close();
  });
  const dialog = openDialog(text("page_play.settings"), form);
}

/** Where the browser refuses, the stage still fills the window. @param {boolean} isWanted */
function setFullScreen(isWanted) {
  if (isWanted) document.documentElement.requestFullscreen?.().catch(() => {});
  else if (document.fullscreenElement) document.exitFullscreen();
}

/** The commands that Python has no part in. @type {Record<string, () => void>} */
const OF_THE_PAGE = {
  screen: () => setFullScreen(!document.fullscreenElement),
  fill: () => setFullScreen(true),
  escape: () => (stage.screen?.is_blank ? command("blank") : setFullScreen(false)),
  options: openOptions,
  fresh: () => location.assign("#projector"),
  leave: () => location.assign("#class"),
};

/** @param {string} kind */
function command(kind) {
  const isReady = (stage.screen?.stage ?? "ready") === "ready" && !stage.screen?.is_blank;
  if (kind in OF_THE_PAGE) OF_THE_PAGE[kind]();
  else if (isReady && kind !== "blank") {
    if (kind === "forward") stage.setup.querySelector("form")?.requestSubmit();
  } else if (!presses.isSlow) press(() => ({ kind })); // or it is pressed again for want of a reply
}

/** @param {number} side */
const buzz = (side) => press(() => stage.screen?.sides[side]?.can_buzz && { kind: "buzz", side });

/** @param {number} place */
function onCard(place) {
  press(() => {
    const move = stage.screen?.is_answering && stage.board.tapCard(place);
    return move ? { kind: "move", move } : undefined;
  });
}

/** @param {string} symbol */
function onSign(symbol) {
  press(() => {
    const move = stage.screen?.is_answering && stage.board.moveOnOne(symbol);
    return move ? { kind: "move", move } : void stage.board.tapSign(symbol);
  });
}

/** The box is emptied at once, so that Enter twice is one move. A slip comes back. @param {string} move */
function onAnswer(move) {
  stage.box.value = "";
  press(() => ({ kind: "move", move }));
  presses.insist(() => {
    if (stage.screen?.is_answering && stage.screen.remark) stage.box.value ||= move;
  });
}

function tick() {
  const to = session;
  if (!to || !stage.tick(to.clock()) || isLooking || !trouble.hidden) return;
  isLooking = true;
  presses.insist((context) =>
    send(to, { kind: "look" }, context).finally(() => {
      isLooking = false;
    }),
  );
}

/** @param {HTMLElement} section */
export function start(section) {
  stage = new Stage(section, { command, buzz, onCard, onSign, onAnswer });
  section.append(element("div", { class: "notices" }, presses.sign, trouble));
  listenToKeys({
    isShown: () => isShown,
    isAnswering: () => Boolean(stage.screen?.is_answering && !stage.screen.is_blank),
    box: stage.box,
    command,
    buzz,
  });
  addEventListener("pagehide", () => session?.stop());
  addEventListener("pageshow", ({ persisted }) => persisted && session && resume(session));
  setInterval(tick, TICK);
}

/** @param {Session} opened */
function resume(opened) {
  presses.insist(async (context) => {
    try {
      draw(opened, await opened.resume(context));
    } catch (error) {
      if (opened === session && !stage.screen) offerQuickStart();
      throw error;
    }
  });
}

/** @param {URLSearchParams} query */
export function show(query) {
  const token = query.get("challenge");
  session?.stop();
  session = token === null ? null : new Session(token);
  isShown = trouble.hidden = true;
  stage.setup.replaceChildren();
  stage.show(null);
  stage.tick(0);
  if (session) resume(session);
  else offerQuickStart();
}

export function hide() {
  session?.stop();
  session = null;
  isShown = false;
  setFullScreen(false);
}

// Play: the table, on the player that this browser keeps.
import { isPlayerSaved, lastScreen, onOtherTab, startAfresh } from "../store.js";
import { text } from "../words.js";
import { Controls, LOOK } from "./controls.js";
import { Damaged, take } from "./session.js";
import { openSettings } from "./settings.js";

/** @typedef {import("./screen.js").Action} Action */

/** @type {Controls} */
let controls;

let hasWarned = false;

/** @type {typeof take} */
async function takeAndWarn(action, context) {
  const screen = await take(action, context);
  if (!isPlayerSaved() && !hasWarned) {
    hasWarned = true;
    controls.presses.insist(() => controls.warn(text("page_play.not_saved")));
  }
  return screen;
}

function onSettings() {
  const { table, presses } = controls;
  if (!table.screen) return;
  openSettings(
    table.screen,
    (changed, changedLooks) =>
      new Promise((done, fail) =>
        presses.insist((context) => {
          const settings = { ...table.screen?.settings, ...changed };
          const looks = { ...table.screen?.looks, ...changedLooks };
          return controls.send({ kind: "settings", settings, looks }, context).then(done, fail);
        }),
      ),
  );
}

/** It saves nothing, or two tabs would answer each other for ever. */
function followOtherTab() {
  controls.presses.insist(async (context) =>
    controls.table.show(lastScreen() ?? (await take(LOOK, { ...context, keep: false }))),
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
    location.pathname + query + (controls.isShown ? location.hash.split("?")[0] : location.hash),
  );
}

/** @param {HTMLElement} section */
export function start(section) {
  controls = new Controls(section, { take: takeAndWarn, startAfresh, onSettings });
  onOtherTab(followOtherTab);
}

/** @param {URLSearchParams} query */
export function show(query) {
  const { table, presses } = controls;
  controls.isShown = true;
  const action = asked(query);
  if (!action) {
    const last = lastScreen();
    if (last) presses.insist(() => table.show(last));
    return controls.look();
  }
  presses.insist(async (context) => {
    try {
      await controls.send(action, context);
    } catch (error) {
      if (!(error instanceof Damaged)) controls.look();
      throw error;
    } finally {
      forgetLink();
    }
  });
}

export function hide() {
  controls.isShown = false;
}

// Python runs in this browser. Play has an engine to itself, so no move waits behind a search.
import { Engine } from "./engine.js";
import { keepOffline } from "./offline.js";

/** No request can go astray. */
export const isRemote = false;

const GAME_ROUTES = ["play", "records"];

/** @type {Set<(share: number) => void>} */
const listeners = new Set();
const engines = [new Engine(report), new Engine(report), new Engine(report)];
const [playing, usual, spare] = engines;
let hasReplied = false;

/**
 * @param {string} route @param {object} body
 * @param {{language: string, signal?: AbortSignal}} options
 */
export async function send(route, body, { language, signal }) {
  const other = usual.isHeldUp && !spare.isHeldUp ? spare : usual;
  const engine = GAME_ROUTES.includes(route) ? playing : other;
  const reply = await engine.ask({ route, body: JSON.stringify(body), language }, signal);
  if (!hasReplied) keepOffline(mayReload); // only now, so that its downloads hold up no first move
  hasReplied = true;
  return reply;
}

/**
 * The listener is told how much of Python has loaded, from 0 to 1.
 * @param {(share: number) => void} listener
 */
export function onProgress(listener) {
  listeners.add(listener);
}

function report() {
  const share = Math.min(...engines.map((engine) => engine.share));
  for (const listener of listeners) listener(share);
}

// While a hand is being typed, a request with none loads all that solving needs.
function prepare() {
  if (location.hash === "#solve")
    usual.ask({ route: "solve", body: "{}", language: "en" }).catch(() => {});
}
addEventListener("hashchange", prepare);
prepare();

// Only Play is in use, and all of that is stored.
const mayReload = () =>
  document.body.dataset.view === "play" && engines.every((engine) => engine.isIdle);

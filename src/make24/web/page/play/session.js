// Takes an action on the stored player, however long Python takes and whatever other tabs do.
import { isRemote, Lost, onProgress, post } from "../api.js";
import { lastScreen, playerIn, save, storedPlayer } from "../store.js";

/** @typedef {import("./screen.js").Screen} Screen */

const FIRST_PATIENCE = 5000; // ms. It doubles, in case the request is merely slow.
const MOST_PATIENCE = 40_000;
const PAUSE = 1000; // ms between tries

/** What is stored cannot be read. */
export class Damaged extends Error {}

/**
 * Where a game is kept, and the route that takes an action on it.
 * @typedef {object} Keeper
 * @property {string} route
 * @property {() => string} stored as text, which tells whether another tab has changed it
 * @property {(stored: string, now: number) => object} request all but the action
 * @property {(reply: any) => void} save
 * @property {(screen: Screen) => boolean} [startsClock] whether it has a puzzle not yet seen
 */

/** @type {Keeper} */
const PLAYER = {
  route: "play",
  stored: storedPlayer,
  request: (stored, now) => ({ player: playerIn(stored), now }),
  save: ({ player, screen }) => save(player, screen),
  startsClock({ round }) {
    const last = lastScreen();
    return Boolean(round) && round?.link !== last?.round?.link && last?.run?.state !== "live";
  },
};

export const now = () => Date.now() / 1000;

let loadedAt = 0;
onProgress((share) => {
  if (share === 1) loadedAt = now();
});

/**
 * Python keeps nothing, so an action is taken only when its reply is saved, and may be sent twice.
 * @param {import("./screen.js").Action} action
 * @param {{at: number, signal: AbortSignal, onLost: (cause: string) => void, keep?: boolean}} options
 * @param {Keeper} keeper
 * @returns {Promise<Screen>}
 */
export async function take(action, { at, signal, onLost, keep = true }, keeper = PLAYER) {
  let patience = FIRST_PATIENCE;
  for (;;) {
    const stored = keeper.stored();
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    const timer = isRemote ? setTimeout(giveUp, patience) : 0;
    signal.throwIfAborted();
    signal.addEventListener("abort", giveUp);
    try {
      const reply = await post(keeper.route, { ...keeper.request(stored, at), action }, attempt);
      if (reply.damaged) throw new Damaged(reply.damaged);
      const isTooEarly = at < loadedAt && keeper.startsClock?.(reply.screen);
      if (keeper.stored() === stored && !isTooEarly) {
        if (keep) keeper.save(reply);
        return reply.screen;
      }
      at = now(); // this goes after what another tab did, or after the wait for Python
      loadedAt = Math.min(loadedAt, at); // the device's clock may have been put back
    } catch (error) {
      if (error instanceof Lost) {
        onLost(error.message);
        await new Promise((resume) => setTimeout(resume, PAUSE));
      } else if (attempt.signal.aborted) patience = Math.min(2 * patience, MOST_PATIENCE);
      else throw error;
    } finally {
      clearTimeout(timer);
      signal.removeEventListener("abort", giveUp);
    }
  }
}

// Follows a race, through lost connections and restarts of the server.
import { Lost, post, Refused } from "../api.js";
import { element } from "../dom.js";
import { text } from "../words.js";

const PAUSE = 1000; // ms between tries
const PATIENCE = 30_000; // ms; the server answers sooner, so by then the request has gone astray

/** @returns {Promise<unknown>} */
const whenVisible = () =>
  new Promise((resume) => document.addEventListener("visibilitychange", resume, { once: true }));

export const lostSign = () => element("p", { class: "warning", role: "status", hidden: true });

/**
 * A hidden tab holds no request open, since a browser has only six for all its tabs.
 * @param {string} route @param {string} token
 * @param {{signal: AbortSignal, sign: HTMLElement}} options `sign` says when the server is lost
 * @param {(view: any) => void} onChange
 */
export async function watch(route, token, { signal, sign }, onChange) {
  let seen = "";
  while (!signal.aborted) {
    if (document.hidden && seen) await whenVisible();
    const attempt = new AbortController();
    const giveUp = () => attempt.abort();
    const timer = setTimeout(giveUp, PATIENCE);
    signal.addEventListener("abort", giveUp, attempt);
    document.addEventListener("visibilitychange", giveUp, attempt);
    try {
      const view = await post(route, { token, seen: sign.hidden ? seen : "" }, attempt);
      if (signal.aborted) return;
      sign.hidden = true;
      if (view.seen !== seen) onChange(view);
      if (view.gone) return;
      seen = view.seen;
    } catch (error) {
      if (error instanceof Lost || error instanceof Refused) {
        sign.textContent = text("page_class.reconnecting", { cause: error.message });
        sign.hidden = false;
        await new Promise((resume) => setTimeout(resume, PAUSE));
      } else if (!attempt.signal.aborted) throw error;
    } finally {
      clearTimeout(timer);
      giveUp();
    }
  }
}

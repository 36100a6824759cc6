// Requests to Python. Only `transport.js` knows where Python runs.
import { sentence } from "./dom.js";
import { isRemote, send } from "./transport.js";
import { language, text } from "./words.js";

export { isRemote, onProgress } from "./transport.js";

/** The request was understood and turned down. The message is for the user. */
export class Refused extends Error {}

/** There was no answer, or Python was busy. The same request may be sent again. */
export class Lost extends Error {}

const BUSY = 429;

/** A player on the static site has no server to check. */
export const whyLost = () => (isRemote ? text("page.lost") : text("page_site.lost"));

/**
 * The reply as JSON, or as a Blob if it is a file. An abort is thrown as the signal's reason.
 * @param {string} route @param {object} body @param {{signal?: AbortSignal}} options
 * @returns {Promise<any>}
 */
export async function post(route, body, { signal } = {}) {
  let reply, content;
  try {
    reply = await send(route, body, { language, signal });
    const isJson = reply.headers.get("content-type")?.includes("json") || !reply.ok;
    content = await (isJson ? reply.json() : reply.blob());
  } catch {
    signal?.throwIfAborted();
    throw new Lost(whyLost());
  }
  if (reply.ok) return content;
  if (reply.status === BUSY) throw new Lost(text("page.busy"));
  throw new Refused(sentence(String(content.detail)));
}

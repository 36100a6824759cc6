// Python runs on the server that sent the page.

/** A request may go astray, so one that is long unanswered is worth sending again. */
export const isRemote = true;

/**
 * @param {string} route @param {object} body
 * @param {{language: string, signal?: AbortSignal}} options
 */
export const send = (route, body, { language, signal }) =>
  fetch(`api/${route}`, {
    method: "POST",
    headers: { "content-type": "application/json", "accept-language": language },
    body: JSON.stringify(body),
    signal,
  });

/**
 * The listener is told how much of Python has loaded, from 0 to 1. A server has none to load.
 * @param {(share: number) => void} _listener
 */
export function onProgress(_listener) {}

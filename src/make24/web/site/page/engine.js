// One Python, in a worker. A search cannot be interrupted, so to stop one the worker is replaced.
import { text } from "./words.js";

const SHORT_WORK = 1000; // ms; work that nobody wants may take this long, as a new worker would
const MOST_WORK = 60_000;
const REFUSED = 422;

/**
 * @typedef {object} Task
 * @property {{route: string, body: string, language: string}} request
 * @property {AbortSignal | undefined} signal
 * @property {(reply: Response) => void} resolve
 * @property {(error: unknown) => void} reject
 */

export class Engine {
  /** How much of what it is loading has come. */
  share = 1;
  /** Whether it is in the middle of long work. */
  isHeldUp = false;
  /** The first is with the worker. @type {Task[]} */
  #tasks = [];
  /** @type {Worker | null} */
  #worker = null;
  /** @type {number[]} */
  #timers = [];
  #onProgress;

  /** @param {() => void} onProgress */
  constructor(onProgress) {
    this.#onProgress = onProgress;
  }

  get isIdle() {
    return this.#tasks.length === 0;
  }

  /** @param {Task["request"]} request @param {AbortSignal} [signal] @returns {Promise<Response>} */
  ask(request, signal) {
    return new Promise((resolve, reject) => {
      signal?.throwIfAborted();
      signal?.addEventListener("abort", () => {
        reject(signal.reason);
        this.#stopIfUnwanted();
      });
      if (this.#tasks.push({ request, signal, resolve, reject }) === 1) this.#begin();
    });
  }

  #begin() {
    while (this.#tasks[0]?.signal?.aborted) this.#tasks.shift();
    if (this.isIdle) return;
    try {
      this.#worker ??= this.#newWorker();
      this.#worker.postMessage(this.#tasks[0].request);
    } catch {
      this.#fail("unsupported");
    }
  }

  #newWorker() {
    const worker = new Worker(new URL("worker.js", import.meta.url), { type: "module" });
    worker.onerror = () => this.#fail("lost");
    worker.onmessage = ({ data: { share, overdue, reply, failure, file } }) => {
      if (failure) return this.#fail(failure, file);
      this.#clearTimers();
      this.#show(share ?? 1);
      if (overdue) this.#watch(overdue);
      if (!reply) return;
      const headers = { "content-type": reply.type };
      this.#end().resolve(new Response(reply.content, { status: reply.status, headers }));
    };
    return worker;
  }

  /** @param {string} overdue what to say if the work never ends */
  #watch(overdue) {
    const holdUp = () => {
      this.isHeldUp = true;
      this.#stopIfUnwanted();
    };
    const giveUp = () => this.#replaceWorker().resolve(refusal(overdue));
    this.#timers = [setTimeout(holdUp, SHORT_WORK), setTimeout(giveUp, MOST_WORK)];
  }

  #stopIfUnwanted() {
    if (this.isHeldUp && this.#tasks[0].signal?.aborted) this.#replaceWorker();
  }

  /** @param {string} failure @param {string} [file] the one at fault */
  #fail(failure, file = "") {
    const task = this.#replaceWorker();
    if (failure === "unsupported") task?.resolve(refusal(text("page_site.old_browser")));
    else if (failure === "faulty") task?.resolve(refusal(text("page_site.faulty_file", { file })));
    else task?.reject(new Error(failure));
  }

  /** Gives the task that the old one had. */
  #replaceWorker() {
    this.#worker?.terminate();
    this.#worker = null;
    this.#clearTimers();
    this.#show(1);
    return this.#end();
  }

  #end() {
    const task = /** @type {Task} */ (this.#tasks.shift());
    this.#begin();
    return task;
  }

  #clearTimers() {
    this.#timers.forEach(clearTimeout);
    this.isHeldUp = false;
  }

  /** @param {number} share */
  #show(share) {
    if (share === this.share) return;
    this.share = share;
    this.#onProgress();
  }
}

/** @param {string} detail */
const refusal = (detail) =>
  new Response(JSON.stringify({ detail }), {
    status: REFUSED,
    headers: { "content-type": "application/json" },
  });

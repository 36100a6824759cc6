// One challenge's show in this tab. Python keeps nothing, so an action counts when its reply is saved.
import { now, take } from "../play/session.js";

/**
 * @typedef {import("./screen.js").Screen} Screen
 * @typedef {import("./screen.js").Action} Action
 * @typedef {import("../play/presses.js").Context} Context
 */

/** @param {string} name */
export function recall(name) {
  try {
    return JSON.parse(sessionStorage.getItem(`make24.projector.${name}`) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} name @param {object} value */
export function remember(name, value) {
  try {
    sessionStorage.setItem(`make24.projector.${name}`, JSON.stringify(value));
  } catch {} // storage is off or full, so the show lasts as long as the page
}

export class Session {
  /** @type {{show: object | null, clock: number, unanswered: Action | null}} */
  #kept;
  /** When the clock last started. It runs only while the class has a screen to act on. @type {number | null} */
  #since = null;

  /** @param {string | object} challenge its token, or what a quick start makes one from */
  constructor(challenge) {
    this.challenge = challenge;
    const kept = typeof challenge === "string" ? recall(challenge) : null;
    this.#kept = { show: null, clock: 0, unanswered: null, ...kept };
  }

  /** The show's own time, in seconds. */
  clock(at = now()) {
    return this.#kept.clock + Math.max(at - (this.#since ?? at), 0);
  }

  /** The clock stands until the next reply. */
  stop(at = now()) {
    this.#kept.clock = this.clock(at);
    this.#since = null;
    this.#save();
  }

  /** Takes up the show, with any action that a reload cut off. @param {Context} context */
  resume(context) {
    return this.take(this.#kept.unanswered ?? { kind: "look" }, context);
  }

  /** @param {Action} action @param {Context} context @returns {Promise<Screen>} */
  async take(action, context) {
    this.#kept.unanswered = action;
    this.stop(context.at);
    try {
      return /** @type {any} */ (
        await take(action, context, {
          route: "projector",
          stored: () => "", // no other tab can change it
          request: () => ({ challenge: this.challenge, show: this.#kept.show, now: this.clock() }),
          save: ({ challenge, show }) => {
            [this.challenge, this.#kept.show] = [challenge, show];
          },
        })
      );
    } finally {
      this.#kept.unanswered = null;
      this.#save();
      this.#since = now();
    }
  }

  #save() {
    if (typeof this.challenge === "string") remember(this.challenge, this.#kept);
  }
}

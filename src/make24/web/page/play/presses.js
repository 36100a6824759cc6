// Presses are taken one at a time and in order, each on the table that the one before has left.
import { isRemote, onProgress } from "../api.js";
import { button, element } from "../dom.js";
import { text } from "../words.js";

const SIGN_AFTER = 600; // ms of waiting
const STALLED_AFTER = 2500; // ms, after which the player can no longer mean what they press

/** @typedef {{at: number, signal: AbortSignal, onLost: (cause: string) => void}} Context */
/** @typedef {(context: Context) => void | Promise<void>} Task */

export class Presses {
  /** @type {{task: Task, at: number, isPress: boolean}[]} */
  #waiting = [];
  /** @type {AbortController | null} */
  #current = null;
  #loaded = 1;
  #isStalled = false;
  #isOnPress = false;
  #words = element("span");
  #stop = button(text("page_play.stop"), () => this.#current?.abort());
  sign = element("p", { class: "waiting", role: "status", hidden: true }, this.#words, this.#stop);

  /** @param {(error: Error) => void} onError */
  constructor(onError) {
    this.onError = onError;
    onProgress((share) => {
      this.#loaded = share;
      if (this.#current) this.#showSign();
    });
  }

  /** Whether the player has been told to wait for a press. The first while Python loads is kept. */
  get isSlow() {
    const hasPress = this.#isOnPress || this.#waiting.some(({ isPress }) => isPress);
    return !this.sign.hidden && (this.#isStalled || hasPress);
  }

  get isIdle() {
    return !this.#current;
  }

  /** Something that the player did. It is dropped in a stall. @param {Task} task */
  press(task) {
    if (!this.#isStalled) this.#add(task, true);
  }

  /** Something that must happen, however late. @param {Task} task */
  insist(task) {
    this.#add(task, false);
  }

  /** @param {Task} task @param {boolean} isPress */
  #add(task, isPress) {
    this.#waiting.push({ task, at: Date.now() / 1000, isPress });
    if (!this.#current) this.#work();
  }

  async #work() {
    for (let next = this.#waiting.shift(); next; next = this.#waiting.shift()) {
      this.#current = new AbortController();
      const { signal } = this.#current;
      const { isPress } = next;
      this.#isOnPress = isPress;
      const timers = [
        setTimeout(() => this.#showSign(), SIGN_AFTER),
        setTimeout(() => (isRemote || this.#loaded === 1) && this.#stall(isPress), STALLED_AFTER),
      ];
      /** @param {string} cause */
      const onLost = (cause) => {
        timers.forEach(clearTimeout);
        this.#stall(isPress);
        this.#words.textContent = text("page_play.retrying", { cause });
      };
      try {
        await next.task({ at: next.at, signal, onLost });
      } catch (error) {
        if (!signal.aborted) this.onError(/** @type {Error} */ (error));
      }
      timers.forEach(clearTimeout);
      this.#isStalled = false;
      this.sign.hidden = true;
      document.body.classList.remove("stalled");
    }
    this.#current = null;
  }

  #showSign() {
    const percent = Math.floor(100 * this.#loaded);
    this.#words.textContent =
      percent < 100 ? text("page_play.loading", { percent }) : text("page_play.waiting");
    this.sign.style.setProperty("--loaded", `${percent < 100 ? percent : 0}%`);
    this.#stop.hidden ||= !this.#isStalled;
    this.sign.hidden = false;
  }

  /** @param {boolean} canStop */
  #stall(canStop) {
    this.#isStalled = true;
    this.#waiting = this.#waiting.filter(({ isPress }) => !isPress);
    this.#showSign();
    this.#stop.hidden = !canStop;
    document.body.classList.add("stalled");
  }
}

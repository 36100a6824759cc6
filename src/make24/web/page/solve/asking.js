// One request at a time, so that a slow answer never takes the place of a later one.
import { Lost, post, Refused } from "../api.js";
import { button, element, say } from "../dom.js";
import { text } from "../words.js";

const SIGN_AFTER = 300; // ms; a quicker answer needs no sign that it is coming

/** `node` shows that it is working, with a Stop button, or why there is no answer. */
export class Asking {
  #words = element("span", { role: "status" });
  #stop = button(text("page_solve.stop"), () => this.#giveUp(text("page_solve.stopped")));
  #again = button(text("page.try_again"), () => this.#repeat());
  #repeat = () => {};
  /** @type {AbortController | undefined} */
  #latest;
  node = element("div", { class: "asking" }, this.#words, this.#stop, this.#again);

  constructor() {
    this.clear();
  }

  get isRefused() {
    return this.#words.matches(".wrong");
  }

  /** Abandon any request, and say nothing. */
  clear() {
    this.#latest?.abort();
    this.#show("");
  }

  /** @param {string} words */
  refuse(words) {
    this.clear();
    this.#show(words, { kind: "wrong" });
  }

  /**
   * `use` gets the reply, unless this request fails, is stopped or is overtaken.
   * @param {string} route @param {object} body @param {string} working
   * @param {(reply: any) => void} use
   */
  async ask(route, body, working, use) {
    this.clear();
    this.#latest = new AbortController();
    const { signal } = this.#latest;
    this.#repeat = () => this.ask(route, body, working, use);
    const showSign = () => signal.aborted || this.#show(working, { action: this.#stop });
    const timer = setTimeout(showSign, SIGN_AFTER);
    try {
      const reply = await post(route, body, { signal });
      if (signal.aborted) return;
      this.#show("");
      use(reply);
    } catch (error) {
      if (signal.aborted) return;
      if (error instanceof Lost) this.#show(error.message, { kind: "wrong", action: this.#again });
      else if (error instanceof Refused) this.refuse(error.message);
      else throw error;
    } finally {
      clearTimeout(timer);
    }
  }

  /** @param {string} words */
  #giveUp(words) {
    this.clear();
    this.#show(words, { action: this.#again });
    this.#again.focus();
  }

  /** @param {string} words @param {{kind?: string, action?: HTMLElement}} options */
  #show(words, { kind, action } = {}) {
    say(this.#words, words, kind);
    for (const node of [this.#stop, this.#again]) node.hidden = node !== action;
    this.node.classList.toggle("working", action === this.#stop);
  }
}

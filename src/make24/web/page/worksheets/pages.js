// The pages of a preview, one at a time.
import { button, element } from "../dom.js";
import { text } from "../words.js";

/** @typedef {{pages: (string | null)[], key_page: number | null}} Drawn */

export class Pages {
  #paper = element("div", {
    id: "paper",
    role: "img",
    "aria-label": text("page_worksheets.preview"),
  });
  #number = element("span", { id: "page-number" });
  #back = this.#turner("‹", -1, text("page_worksheets.previous"));
  #on = this.#turner("›", 1, text("page_worksheets.next"));
  #sheet = button(text("page_worksheets.pupil"), () => this.#turnTo(0));
  #key = button(text("worksheet.key"), () => this.#turnTo(this.#drawn.key_page ?? 0));
  #parts = element("div", { class: "parts" }, this.#sheet, this.#key);
  #stepper = element("div", { class: "stepper" }, this.#back, this.#number, this.#on);
  #bar = element("div", { class: "page-bar", hidden: true }, this.#parts, this.#stepper);
  /** @type {Drawn} */
  #drawn = { pages: [], key_page: null };
  #fetchPage;
  place = 0;
  node = element("div", { class: "pages" }, this.#bar, this.#paper);

  /** @param {() => void} fetchPage called when the page at `place` has not been drawn */
  constructor(fetchPage) {
    this.#fetchPage = fetchPage;
  }

  /** One who is looking at the start of the key stays there, wherever it has moved. @param {Drawn} drawn */
  show(drawn) {
    const place = this.place === this.#drawn.key_page ? (drawn.key_page ?? 0) : this.place;
    this.#drawn = drawn;
    this.#bar.hidden = false;
    this.#turnTo(Math.min(place, drawn.pages.length - 1));
  }

  /** @param {string} sign @param {number} steps @param {string} label */
  #turner(sign, steps, label) {
    const turn = () => {
      const count = this.#drawn.pages.length;
      this.#turnTo((this.place + steps + count) % count);
    };
    return button(sign, turn, { "aria-label": label });
  }

  /** @param {number} place */
  #turnTo(place) {
    const { pages, key_page: keyPage } = this.#drawn;
    const isKey = keyPage !== null && place >= keyPage;
    this.place = place;
    this.#parts.hidden = keyPage === null;
    this.#sheet.ariaPressed = String(!isKey);
    this.#key.ariaPressed = String(isKey);
    this.#number.textContent = `${place + 1} / ${pages.length}`;
    this.#paper.ariaLabel = text("worksheet.page", { number: place + 1, total: pages.length });
    const page = pages[place];
    if (page === null) return this.#fetchPage();
    this.#paper.replaceChildren(
      new DOMParser().parseFromString(page, "image/svg+xml").documentElement,
    );
  }
}

// One challenge as its teacher sees it: its link, the results that have come back, and what next.
import { isRemote, post } from "../api.js";
import { button, element, offerFile } from "../dom.js";
import { Asking } from "../solve/asking.js";
import { text } from "../words.js";
import { linksToRaces, openRace } from "./host.js";
import { invitation } from "./invitation.js";
import * as keeping from "./keeping.js";
import * as parts from "./parts.js";
import { byPupil, byPuzzle, bySkill } from "./tables.js";

/**
 * @typedef {import("./shapes.js").Challenge} Challenge
 * @typedef {import("./shapes.js").Results} Results
 */

const { buttons, hashOf, linkButton, panel } = parts;
const TABS = {
  pupil: "page_class.by_pupil",
  puzzle: "page_class.by_puzzle",
  skill: "page_class.by_skill",
};

/** @param {Challenge} challenge */
export function showNewChallenge(challenge) {
  keeping.keepChallenge(challenge);
  location.hash = hashOf({ challenge: challenge.token });
}

/** @param {Challenge} challenge */
function sharing(challenge) {
  const asking = new Asking();
  const hash = hashOf({ play: challenge.token });
  const race = button(text("page_class.race"), () => openRace(challenge, asking), { id: "race" });
  const projector = `#projector?${new URLSearchParams({ challenge: challenge.token })}`;
  const others = buttons(
    ...linksToRaces(challenge),
    isRemote ? race : "",
    linkButton(text("page_class.projector"), projector),
  );
  const describe = (/** @type {string} */ address) => [
    element("p", {}, text("page_class.give_link")),
    parts.copyable(address + hash, text("page_class.pupils_link")),
    others,
    asking.node,
  ];
  return panel(text("page_class.pupils_link"), invitation(hash, describe));
}

/** Those that were added are counted, and every other is named. @param {import("./shapes.js").Note[]} notes */
function noteItems(notes) {
  const added = notes.filter(({ kind }) => kind === "added");
  const summary = { kind: "added", text: text("page_class.added", { count: added.length }) };
  const others = notes.filter(({ kind }) => kind !== "added");
  return [...(added.length > 1 ? [summary] : added), ...others].map((note) =>
    element("li", { class: note.kind }, note.text),
  );
}

class Teacher {
  /** @type {Results | null} */
  #results = null;
  /** @type {keyof typeof TABS} */
  #tab = "pupil";
  /** Where the teacher has chosen otherwise than by who missed what. @type {Map<number, boolean>} */
  #choices = new Map();
  #adding = new Asking();
  #marking = new Asking();
  #exporting = new Asking();
  #notes = element("ul", { id: "link-notes", "aria-live": "polite" });
  #tabs = element("div", { class: "tabs" });
  #table = element("div", { id: "results", class: "stack" });
  #again = element("div", { class: "buttons" });
  #box = element("textarea", {
    id: "pasted",
    rows: 2,
    "aria-label": text("page_class.paste"),
    placeholder: text("page_class.paste"),
    spellcheck: "false",
  });

  /** @param {Challenge} challenge @param {AbortSignal} signal */
  constructor(challenge, signal) {
    this.challenge = challenge;
    for (const [tab, code] of Object.entries(TABS)) {
      const choose = () => this.#showTab(/** @type {keyof typeof TABS} */ (tab));
      this.#tabs.append(button(text(code), choose, { "data-tab": tab }));
    }
    keeping.onOtherTab((key) => {
      if (!keeping.challengeWith(challenge.id)) location.replace("#class");
      else if (key.includes(challenge.id)) this.refresh();
    }, signal);
    signal.addEventListener("abort", () => this.#exporting.clear());
  }

  get content() {
    const add = button(text("page_class.add"), () => this.add(this.#box.value), {
      id: "add",
      class: "primary",
    });
    const label = text("page_class.delete");
    const erase = () =>
      parts.confirmThat(label, text("page_class.delete_warning"), () => this.#erase());
    const csv = button(text("page_class.download"), () => this.#download(), { id: "csv" });
    const results = panel(
      text("page_class.results"),
      element("div", { class: "pasting" }, this.#box, add),
      ...[this.#adding.node, this.#notes, this.#tabs, this.#marking.node, this.#table, this.#again],
    );
    const panels = [sharing(this.challenge), results];
    return [
      parts.heading(this.challenge),
      ...(keeping.resultsOf(this.challenge.id).length ? panels.reverse() : panels),
      buttons(parts.homeLink(), csv, button(label, erase, { id: "delete" })),
      this.#exporting.node,
    ];
  }

  get #request() {
    return { challenge: this.challenge.token, results: keeping.resultsOf(this.challenge.id) };
  }

  refresh() {
    this.#marking.ask("results", this.#request, text("page_class.marking"), (results) => {
      this.#notes.replaceChildren(
        ...(results.notes.length ? noteItems(results.notes) : this.#notes.children),
      );
      this.#show(results);
    });
  }

  /** @param {string} pasted @param {() => void} [onAdded] */
  add(pasted, onAdded) {
    const request = { ...this.#request, pasted };
    const { id } = this.challenge;
    this.#adding.ask("results", request, text("page_class.marking"), (results) => {
      if (!keeping.challengeWith(id)) return; // it was deleted meanwhile
      const isNew = (/** @type {string} */ token) => !request.results.includes(token);
      keeping.keepResults(id, results.results.filter(isNew));
      if (this.#box.value === pasted) this.#box.value = "";
      this.#notes.replaceChildren(...noteItems(results.notes));
      this.#marking.clear();
      this.#show(results);
      if (keeping.resultsOf(id).length !== results.results.length) this.refresh(); // another tab's
      onAdded?.();
    });
  }

  /** @param {Results} results */
  #show(results) {
    this.#results = results;
    if (!keeping.isAllSaved(this.challenge.id)) this.#marking.refuse(text("page_class.unsaved"));
    this.#showTab(this.#tab);
    this.#showAgain();
  }

  /** @param {keyof typeof TABS} tab */
  #showTab(tab) {
    const results = this.#results;
    this.#tab = tab;
    for (const node of this.#tabs.children)
      node.ariaPressed = `${node.getAttribute("data-tab") === tab}`;
    if (!results) return;
    const remove = (/** @type {string} */ token) => {
      keeping.eraseResult(this.challenge.id, token);
      this.#notes.replaceChildren();
      this.refresh();
    };
    /** @param {number} place @param {boolean} isChosen */
    const choose = (place, isChosen) => {
      this.#choices.set(place, isChosen);
      this.#showAgain();
    };
    const tables = {
      pupil: () => byPupil(results, remove),
      puzzle: () => byPuzzle(results, (place) => this.#chosen.includes(place), choose),
      skill: () => bySkill(results),
    };
    this.#table.replaceChildren(...tables[tab]());
  }

  get #chosen() {
    return (this.#results?.puzzles ?? []).flatMap(({ missed }, place) =>
      (this.#choices.get(place) ?? missed) ? [place] : [],
    );
  }

  #showAgain() {
    const places = this.#chosen;
    /** @param {string} id @param {string} label @param {(reply: any) => void} use */
    const offer = (id, label, use) => {
      const body = { challenge: this.challenge.token, places, seed: keeping.randomToken() };
      return button(
        label,
        () => this.#exporting.ask("missed", body, text("page_play.waiting"), use),
        { id },
      );
    };
    const code = this.#choices.size ? "page_class.chosen_puzzles" : "page_class.missed_puzzles";
    this.#again.hidden = !places.length;
    this.#again.replaceChildren(
      element("b", {}, text(code, { count: places.length })),
      offer("again-challenge", text("page_class.as_challenge"), ({ challenge }) =>
        showNewChallenge(challenge),
      ),
      offer("again-worksheet", text("page_class.as_worksheet"), ({ worksheet }) => {
        location.hash = `#worksheets?${worksheet}`;
      }),
    );
  }

  #download() {
    this.#exporting.ask("spreadsheet", this.#request, text("page_class.marking"), ({ csv }) =>
      offerFile(new Blob([csv], { type: "text/csv" }), `make24-results-${this.challenge.id}.csv`),
    );
  }

  /** Nothing is deleted here until the server has deleted its rooms. */
  async #erase() {
    try {
      for (const { token } of keeping.roomsOf(this.challenge.id))
        await post("race/command", { token, command: "close" });
    } catch (error) {
      return this.#exporting.refuse(/** @type {Error} */ (error).message);
    }
    keeping.eraseChallenge(this.challenge.id);
    location.replace("#class");
  }
}

/** @param {HTMLElement} stage @param {Challenge} challenge @param {AbortSignal} signal */
export function showTeacher(stage, challenge, signal) {
  keeping.keepChallenge(challenge);
  const teacher = new Teacher(challenge, signal);
  stage.replaceChildren(...teacher.content);
  return teacher;
}

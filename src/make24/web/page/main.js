// Shows the view that the address names, as in #solve?cards=3+3+8+8, and loads each on first use.
import { whyLost } from "./api.js";
import { button, element } from "./dom.js";
import { LANGUAGES, language, switchLanguage, text } from "./words.js";

/**
 * @typedef {object} View
 * @property {(section: HTMLElement) => void} start builds its elements, once
 * @property {(query: URLSearchParams) => void} [show] on each arrival
 * @property {() => void} [hide]
 */

/** @type {Record<string, () => Promise<View>>} */
const VIEWS = {
  class: () => import("./class/view.js"),
  play: () => import("./play/view.js"),
  projector: () => import("./projector/view.js"),
  records: () => import("./records/view.js"),
  solve: () => import("./solve/view.js"),
  study: () => import("./study/view.js"),
  worksheets: () => import("./worksheets/view.js"),
};

const main = /** @type {HTMLElement} */ (document.querySelector("main"));
const menu = /** @type {HTMLDetailsElement} */ (document.querySelector("#menu"));
/** @type {Map<string, {view: View, section: HTMLElement}>} */
const started = new Map();
let shown = "";
let hasLeft = false; // the view that is shown, even if the next never came to be shown

function asked() {
  const [, name = "", query] = location.hash.match(/^#([^?]*)\??(.*)/) ?? [];
  return { name: Object.hasOwn(VIEWS, name) ? name : "play", query: new URLSearchParams(query) };
}

async function route() {
  const loading = asked().name;
  hasLeft ||= loading !== shown;
  const view = await VIEWS[loading]().catch(() => null);
  const { name, query } = asked();
  if (name !== loading) return; // the address has moved on
  if (!view) return showLost();
  if (hasLeft || name !== shown) started.get(shown)?.view.hide?.();
  hasLeft = false;
  shown = document.body.dataset.view = name;
  for (const section of main.children)
    section.toggleAttribute("hidden", section.id !== `${name}-view`);
  for (const link of menu.querySelectorAll("a"))
    link.ariaCurrent = link.hash === `#${name}` ? "page" : null;
  if (!started.has(name)) {
    const section = main.appendChild(element("section", { id: `${name}-view` }));
    started.set(name, { view, section });
    view.start(section);
  }
  view.show?.(query);
}

// A browser never tries a failed import again, so only a reload can mend it.
function showLost() {
  const again = button(text("page.try_again"), () => location.reload());
  main.prepend(element("p", { class: "trouble", role: "alert" }, whyLost(), again));
}

function fillHeader() {
  document.documentElement.lang = language === "zh" ? "zh-Hans" : language;
  for (const node of /** @type {NodeListOf<HTMLElement>} */ (
    document.querySelectorAll("[data-text]")
  )) {
    node.textContent = text(node.dataset.text ?? "");
  }
  for (const [other, name] of Object.entries(LANGUAGES)) {
    const change = button(name, () => switchLanguage(other), { class: "quiet", lang: other });
    if (other !== language) menu.querySelector("nav")?.append(change);
  }
  const isWide = matchMedia("(min-width: 52em) and (min-height: 30em)");
  const settle = () => menu.toggleAttribute("open", isWide.matches);
  isWide.addEventListener("change", settle);
  addEventListener("click", ({ target }) => {
    if (!(target instanceof Element && target.closest("#menu > summary"))) settle();
  });
  addEventListener("keydown", ({ key }) => key === "Escape" && settle());
  settle();
}

fillHeader();
addEventListener("hashchange", route);
route();

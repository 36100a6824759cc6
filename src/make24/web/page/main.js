// Shows the view that the address names, and starts each the first time it is seen.
import { byId } from "./dom.js";
import * as play from "./play.js";
import * as solve from "./solve.js";
import * as study from "./study.js";
import * as worksheets from "./worksheets.js";

const views = new Map(Object.entries({ play, solve, study, worksheets }));
const started = new Set();

function route() {
  const current = views.has(location.hash.slice(1)) ? location.hash.slice(1) : "play";
  for (const name of views.keys()) {
    byId(`${name}-view`).hidden = name !== current;
    document.querySelector(`nav [href="#${name}"]`).ariaCurrent = name === current ? "page" : null;
  }
  byId("trouble").hidden = true;
  if (!started.has(current)) views.get(current).start();
  started.add(current);
}

addEventListener("hashchange", route);
route();

import { post } from "./api.js";
import { attempt, byId, counted, element, onSubmit, say, shape } from "./dom.js";

const status = byId("study-status");
let asked, result;

function drawChart() {
  const { targets, counts, hands, focus } = result;
  const width = byId("chart").clientWidth, height = Math.min(380, Math.max(220, width * 0.4));
  if (!width) return;
  const left = 14 + 8 * hands.toLocaleString("en").length, top = 12, bottom = height - 28;
  const pitch = (width - left - 12) / targets.length;
  const y = (count) => bottom - ((bottom - top) * count) / hands;
  const every = [1, 2, 5, 10, 20, 50, 100, 200, 500, 1000, 2000].find((step) => step * pitch > 48);
  const marks = [];
  targets.forEach((target, place) => {
    const x = left + place * pitch, count = counts[place];
    const kind = target === focus ? "picked" : count === hands ? "perfect" : "bar";
    const breadth = Math.max(pitch * 0.8, kind === "bar" ? pitch * (pitch < 2) : 2);
    marks.push(shape("rect", { class: kind, x, y: y(count), width: breadth, height: bottom - y(count) }));
    const tip = shape("title", {}, `${target}: ${counted(count, "hand")}`);
    marks.push(shape("rect", { class: "reach", "data-target": target, x, y: top, width: pitch, height: bottom - top }, tip));
    if (place % every === 0) marks.push(shape("text", { x: x + pitch * 0.4, y: height - 8, "text-anchor": "middle" }, String(target)));
  });
  for (const count of new Set([0, Math.round(hands / 2), hands])) {
    marks.push(shape("text", { x: left - 6, y: y(count) + 4, "text-anchor": "end" }, count.toLocaleString("en")));
  }
  marks.push(shape("line", { x1: left, x2: width - 12, y1: top, y2: top }));
  const label = "Bar chart: how many hands reach each target";
  byId("chart").replaceChildren(shape("svg", { viewBox: `0 0 ${width} ${height}`, role: "img", "aria-label": label }, ...marks));
}

async function count(request) {
  asked = request;
  const reply = await post("study", request);
  if (asked !== request) return; // a later question is on its way
  result = reply;
  const { findings, focus, failing, failing_count: total, targets } = result;
  say(status, findings.join(" ").replace(/(\d) (?=\d)/g, "$1\u00a0"));
  byId("study-result").hidden = false;
  byId("focus").replaceChildren(...targets.map((target) => new Option(target, target, false, target === focus)));
  const shown = failing.length < total ? `; here are the first ${failing.length}` : "";
  byId("failing-title").textContent = total ? `${counted(total, "hand")} cannot make ${focus}${shown}` : `Every hand makes ${focus}`;
  byId("failing").replaceChildren(...failing.map((hand) => element("li", {}, hand)));
  drawChart();
}

export function start() {
  const pick = (focus) => focus && attempt(status, () => count({ ...asked, focus }));
  onSubmit(byId("study-form"), status, ({ repeats, ...fields }) => {
    byId("study-result").hidden = true;
    return count({ ...fields, unique: !repeats });
  });
  byId("chart").addEventListener("click", ({ target }) => pick(target.dataset.target));
  byId("focus").addEventListener("change", ({ target }) => pick(target.value));
  for (const event of ["resize", "hashchange"]) addEventListener(event, () => result && drawChart());
  byId("study-form").requestSubmit();
}

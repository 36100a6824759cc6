// The settings dialog, and the deal that the settings ask for.
import { byId, onSubmit, say } from "./dom.js";
import { records, save, settings } from "./store.js";

const form = byId("settings-form");
const property = (name) => (form.elements[name].type === "checkbox" ? "checked" : "value");

export function dealRequest(chosen = settings) {
  const ops = ["+ - * /", chosen.power && "^", chosen.root && "^^"].filter(Boolean).join(" ");
  const target = /^\d+$/.test(chosen.target) ? Number(chosen.target) : chosen.target;
  return { ops, target, whole: chosen.whole, level: chosen.level || null, faces: chosen.faces || null, unsolvable: chosen.decoys ? 0.2 : 0 };
}

function open() {
  for (const [name, value] of Object.entries(settings)) form.elements[name][property(name)] = value;
  const times = Object.entries(records.bestSeconds).map(([level, seconds]) => `${level} ${seconds} s`);
  byId("records").textContent =
    `Best streak ${records.bestStreak}. Best timed score ${records.bestScore}. Best times: ${times.join(", ") || "none yet"}.`;
  say(byId("settings-status"), "");
  byId("settings").showModal();
}

// `tryOut` deals with the new settings, so that ones with no puzzles are never kept.
export function listen(tryOut) {
  byId("open-settings").addEventListener("click", open);
  byId("close-settings").addEventListener("click", () => byId("settings").close());
  onSubmit(form, byId("settings-status"), async () => {
    const chosen = Object.fromEntries(Object.keys(settings).map((name) => [name, form.elements[name][property(name)]]));
    await tryOut(dealRequest(chosen));
    save({ settings: Object.assign(settings, chosen) });
    byId("settings").close();
  });
}

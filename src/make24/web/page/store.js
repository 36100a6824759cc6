// What this browser remembers. A change of shape needs a new key, and a migration from this one.
const KEY = "make24.v1";

const fresh = {
  settings: { level: "", faces: "", target: "24", whole: false, power: false, root: false, decoys: false },
  records: { streak: 0, bestStreak: 0, bestScore: 0, bestSeconds: {}, lastDaily: "" },
  game: { mode: "practice", round: null, run: null, recent: [] },
};

function load() {
  try {
    return JSON.parse(localStorage.getItem(KEY)) ?? {};
  } catch {
    return {}; // storage is turned off, or holds something else
  }
}

const stored = load();
export const [settings, records, game] = Object.keys(fresh).map((part) => ({ ...fresh[part], ...stored[part] }));

// Only the named parts are written, so that one tab's move never undoes another's records.
export function save(parts) {
  try {
    localStorage.setItem(KEY, JSON.stringify({ ...load(), ...parts }));
  } catch {
    // The game still works; it just will not be remembered.
  }
}

addEventListener("storage", () => Object.assign(records, load().records));

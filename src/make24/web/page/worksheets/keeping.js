// The form, kept for a reload and for another day.

/** @typedef {import("./form.js").Kept} Kept */

const KEY = "make24.worksheet";

/** A tab keeps its seed, so a reload shows the same sheet. Another day gets new puzzles. @param {Kept} kept */
export function keep(kept) {
  const { seed: _, ...fields } = kept.fields;
  try {
    sessionStorage.setItem(KEY, JSON.stringify(kept));
    localStorage.setItem(KEY, JSON.stringify({ fields, groups: kept.groups }));
  } catch {
    // storage is turned off or full, and the form works without it
  }
}

/** @returns {Kept} */
export function recall() {
  try {
    const { fields, groups, seed } = JSON.parse(
      sessionStorage.getItem(KEY) ?? localStorage.getItem(KEY) ?? "",
    );
    return { fields: { ...fields }, groups: [...groups], seed };
  } catch {
    return { fields: {}, groups: [] };
  }
}

// The page's language, and its sentences from the catalogues that Python also reads.

/** Each by its own name. @type {Record<string, string>} */
export const LANGUAGES = { en: "English", zh: "中文" };
const KEY = "make24.language";

function chosen() {
  try {
    return localStorage.getItem(KEY);
  } catch {
    return null; // storage is turned off
  }
}

export const language =
  [new URLSearchParams(location.search).get("language"), chosen(), ...navigator.languages]
    .map((tag) => tag?.split("-")[0] ?? "")
    .find((tag) => Object.hasOwn(LANGUAGES, tag)) ?? "en";

/** @param {string} next */
export function switchLanguage(next) {
  const address = new URL(location.href);
  address.searchParams.delete("language");
  try {
    localStorage.setItem(KEY, next);
  } catch {
    address.searchParams.set("language", next);
  }
  history.replaceState(null, "", address);
  location.reload();
}

/** @param {string} name @returns {Promise<Record<string, Record<string, string>>>} */
const catalogue = async (name) =>
  (await fetch(new URL(`messages/${name}.json`, import.meta.url))).json();

const catalogues = await Promise.all([...new Set([language, "en"])].map(catalogue));
const plurals = new Intl.PluralRules(language);

/** The code of each name in a section, in its order. @param {string} section */
const codesIn = (section) =>
  Object.fromEntries(
    Object.keys(catalogues[0][section]).map((name) => [name, `${section}.${name}`]),
  );

/** The lowest first. */
export const [LEVELS, SKILLS] = ["level", "skill"].map(codesIn);

/** @param {string} code @param {Record<string, string | number>} params */
export function text(code, params = {}) {
  const [section, name] = code.split(".");
  const plural = plurals.select(Number(params.count));
  const found = catalogues
    .flatMap((all) => [all[section]?.[`${name}_${plural}`], all[section]?.[name]])
    .find((sentence) => sentence !== undefined);
  return (found ?? code).replace(/\{\{(\w+)(, number)?\}\}/g, (_, place, isNumber) =>
    isNumber ? params[place].toLocaleString(language) : String(params[place]),
  );
}

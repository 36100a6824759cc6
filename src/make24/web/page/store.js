// What this browser remembers. Only Python reads the player, and it migrates older versions.
import { language } from "./words.js";

/** @typedef {import("./play/screen.js").Screen} Screen */

const PLAYER = "make24.v2";
const FIRST_VERSION = "make24.v1"; // it is left as it is
const SCREEN = "make24.screen"; // only so that the table shows before Python answers
const SET_ASIDE = "make24.damaged";

/** What could not be stored, since storage is off or full. @type {Map<string, string>} */
const unsaved = new Map();

/** @param {string} key */
export function read(key) {
  try {
    return unsaved.get(key) ?? localStorage.getItem(key);
  } catch {
    return null;
  }
}

/** @param {string} key @param {string} value */
export function write(key, value) {
  try {
    localStorage.setItem(key, value);
    unsaved.delete(key);
  } catch {
    unsaved.set(key, value);
  }
}

/** Whether it will be there after a reload. @param {string} key */
export const isSaved = (key) => !unsaved.has(key);

export const isPlayerSaved = () => isSaved(PLAYER);

/** @param {string} key */
export function erase(key) {
  unsaved.delete(key);
  try {
    localStorage.removeItem(key);
  } catch {}
}

/** @param {string} start */
export function keysFrom(start) {
  const keys = new Set(unsaved.keys());
  try {
    for (const key of Object.keys(localStorage)) keys.add(key);
  } catch {}
  return [...keys].filter((key) => key.startsWith(start));
}

/** As text, which tells whether another tab has changed it. */
export const storedPlayer = () => read(PLAYER) ?? read(FIRST_VERSION) ?? "null";

/**
 * What is no object goes to Python inside one, to be refused like any other damage.
 * @param {string} stored
 */
export function playerIn(stored) {
  try {
    const player = JSON.parse(stored);
    if (typeof player === "object" && !Array.isArray(player)) return player;
  } catch {}
  return { unreadable: true };
}

/** @param {object} player @param {Screen} screen */
export function save(player, screen) {
  write(PLAYER, JSON.stringify(player));
  write(SCREEN, JSON.stringify({ language, screen }));
}

/** @returns {Screen | null} */
export function lastScreen() {
  try {
    const last = JSON.parse(read(SCREEN) ?? "");
    return last.language === language && read(PLAYER) ? last.screen : null;
  } catch {
    return null;
  }
}

export function startAfresh() {
  write(SET_ASIDE, storedPlayer());
  write(PLAYER, "null");
}

/** @param {() => void} listener called when another tab has acted */
export function onOtherTab(listener) {
  addEventListener("storage", ({ key }) => (key === SCREEN || key === null) && listener());
}

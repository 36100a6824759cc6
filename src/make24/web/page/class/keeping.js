// What this browser keeps of a class. Each result has a key of its own, so tabs cannot undo each other.
import { erase, isSaved, keysFrom, read, write } from "../store.js";

/**
 * @typedef {import("./shapes.js").Challenge} Challenge
 * @typedef {{code: string, token: string, challenge: Challenge, isCollected?: boolean}} Hosted
 * @typedef {{token: string, hasJoined?: boolean}} Seat
 */

const CHALLENGE = "make24.class.challenge.";
const RESULT = "make24.class.result.";
const HOSTED = "make24.class.hosted.";
const SEAT = "make24.class.seat.";
const DESK = "make24.class.desk.";
const TOKEN_BYTES = 16;

/** @param {string} key */
function valueAt(key) {
  try {
    return JSON.parse(read(key) ?? "null");
  } catch {
    return null;
  }
}

/** @param {string} key @param {unknown} value */
const keep = (key, value) => write(key, JSON.stringify(value));

export const randomToken = () =>
  Array.from(crypto.getRandomValues(new Uint8Array(TOKEN_BYTES)), (byte) =>
    byte.toString(16).padStart(2, "0"),
  ).join("");

/** @param {string} id @returns {Challenge | null} */
export const challengeWith = (id) => valueAt(CHALLENGE + id);

/** The latest first. @returns {(Challenge & {at: number})[]} */
export const challenges = () =>
  keysFrom(CHALLENGE)
    .map(valueAt)
    .filter((challenge) => challenge?.token)
    .sort((first, second) => second.at - first.at);

/** @param {Challenge} challenge */
export function keepChallenge(challenge) {
  if (!challengeWith(challenge.id))
    keep(CHALLENGE + challenge.id, { ...challenge, at: Date.now() });
}

/** @param {string} id */
const resultKeys = (id) => keysFrom(`${RESULT}${id}.`);

/** Their tokens, in the order that they came. @param {string} id */
export const resultsOf = (id) =>
  resultKeys(id)
    .map((key) => ({ token: key.slice(key.lastIndexOf(".") + 1), at: Number(read(key)) }))
    .sort((first, second) => first.at - second.at)
    .map(({ token }) => token);

/** @param {string} id @param {string[]} tokens */
export function keepResults(id, tokens) {
  const now = Date.now();
  for (const [place, token] of tokens.entries())
    keep(`${RESULT}${id}.${token}`, now + place / tokens.length);
}

/** False if storage is off or full. @param {string} id */
export const isAllSaved = (id) => [CHALLENGE + id, ...resultKeys(id)].every(isSaved);

/** @param {string} id @param {string} token */
export const eraseResult = (id, token) => erase(`${RESULT}${id}.${token}`);

/** @param {string} id */
export function eraseChallenge(id) {
  for (const key of [CHALLENGE + id, ...resultKeys(id)]) erase(key);
  for (const { code } of roomsOf(id)) eraseRoom(code);
}

/** @param {string} code @returns {Hosted | null} */
export const hostedRoom = (code) => valueAt(HOSTED + code);

/** @param {string} id @returns {Hosted[]} */
export const roomsOf = (id) =>
  keysFrom(HOSTED)
    .map(valueAt)
    .filter((room) => room?.challenge?.id === id);

/** @param {Hosted} room */
export const keepRoom = (room) => keep(HOSTED + room.code, room);

/** @param {string} code */
export const eraseRoom = (code) => erase(HOSTED + code);

/** @param {string} code @returns {Seat | null} */
export const seatIn = (code) => valueAt(SEAT + code);

/** @param {string} code @param {Seat} seat */
export const keepSeat = (code, seat) => keep(SEAT + code, seat);

/** Where a pupil's game is. @param {string} token of the challenge */
export const deskKey = (token) => DESK + token;

/** @param {(key: string) => void} listener @param {AbortSignal} signal */
export const onOtherTab = (listener, signal) =>
  addEventListener("storage", ({ key }) => listener(key ?? ""), { signal });

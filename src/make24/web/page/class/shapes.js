// The shapes that game/challenge/table.py and web/rooms/races.py send.

/**
 * @typedef {{title: string, count: number, seconds: number, has_decoys: boolean}} About
 * @typedef {About & {token: string, id: string}} Challenge
 * @typedef {{kind: string, text: string}} Note
 * @typedef {{cards: string, target: string, level: string | null, skill: string}} Puzzle
 * @typedef {Totals & {token: string, name: string, marks: Mark[]}} Pupil
 * @typedef {{pupil: Pupil, puzzles: Puzzle[]}} Review
 * @typedef {{code: string, phase: "waiting" | "racing" | "over", about: About}} Race
 */

/**
 * @typedef {object} Totals
 * @property {number} reached
 * @property {number} solved
 * @property {number} unaided
 * @property {number} missed
 * @property {number} points
 * @property {number} helps
 * @property {number} seconds
 * @property {number} usual_seconds of those that were solved
 */

/**
 * @typedef {object} Mark
 * @property {"won" | "near" | "skipped" | "unfinished"} ending
 * @property {string} told the ending in words
 * @property {number} points
 * @property {number} helps
 * @property {number} seconds
 * @property {number} left_out
 * @property {string} answer
 * @property {[kind: string, told: string][]} steps
 */

/**
 * @typedef {object} Results
 * @property {Challenge} challenge
 * @property {string[]} results
 * @property {Note[]} notes
 * @property {Pupil[]} pupils
 * @property {(Puzzle & Totals)[]} puzzles
 * @property {(Totals & {name: string, count: number, missed_by: string[]})[]} skills
 */

/**
 * @typedef {object} Racer
 * @property {number} id
 * @property {string} name
 * @property {number} points
 * @property {number} solved
 * @property {number} done
 * @property {number} is_over
 * @property {number} is_released
 */
export {};

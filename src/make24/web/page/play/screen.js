// The shapes that game/player/screen.py sends, and those of the actions that it takes.

/**
 * @typedef {import("../maths.js").Written} Written
 * @typedef {Written & {face: string | null}} Slot
 * @typedef {{symbol: string, sign: string, name: string, arity: number}} Operation
 * @typedef {[first: number, operation: string, second: number]} Join
 * @typedef {{stars: number, points: number, seconds: number}} Score
 * @typedef {Score & {ending: "won" | "near" | "skipped"}} Result
 * @typedef {"practice" | "timed" | "daily" | "shared"} Mode
 * @typedef {Record<string, string | number | boolean | null>} Choices
 * @typedef {{kind: string} & Record<string, unknown>} Action
 */

/**
 * @typedef {object} Round
 * @property {number} number
 * @property {string} link
 * @property {string[]} dealt
 * @property {Written} target
 * @property {(Slot | null)[]} slots
 * @property {Operation[]} operations
 * @property {Written[]} rounds
 * @property {string} reply
 * @property {string} message
 * @property {string | null} level
 * @property {string} rule
 * @property {number | null} hint_cost
 * @property {Written | null} near_miss
 * @property {Result | null} result
 * @property {{level: string, why: string} | null} difficulty
 * @property {import("../maths.js").Solution[]} solutions
 * @property {boolean} more
 * @property {number} waiting
 * @property {boolean} is_over
 * @property {boolean} [is_last] of a challenge
 * @property {boolean} is_playing_cards
 * @property {boolean} is_replay
 * @property {boolean} is_best_time
 * @property {boolean} is_first_way
 * @property {boolean} can_undo
 * @property {boolean} can_go_again
 */

/**
 * @typedef {object} Run
 * @property {"ready" | "live" | "over"} state
 * @property {number} seconds_left
 * @property {number} points
 * @property {number} solved
 * @property {number} best
 * @property {boolean} is_best
 */

/**
 * @typedef {object} Daily
 * @property {string} day
 * @property {string} today
 * @property {number} number
 * @property {number} count
 * @property {Score[]} scores
 * @property {string} summary
 * @property {number} days_running
 * @property {{day: string, stars: number, is_begun: boolean, is_done: boolean}[]} days
 */

/**
 * @typedef {object} Screen
 * @property {number} at in seconds since 1970
 * @property {string} position
 * @property {Mode} mode
 * @property {Mode[]} modes
 * @property {{points: number, streak: number}} tally
 * @property {number} most_stars
 * @property {boolean} is_first_visit
 * @property {Choices} settings
 * @property {Choices} looks
 * @property {Round | null} round
 * @property {Run | null} run
 * @property {Daily | null} daily
 * @property {string | null} trouble
 */
export {};

// The shapes that game/projector/screen.py sends.

/**
 * @typedef {import("../maths.js").Written} Written
 * @typedef {import("../play/screen.js").Action} Action
 * @typedef {{left: number, whole: number, is_ticking: boolean}} Timer
 */

/**
 * @typedef {object} Options
 * @property {number} thinking_seconds
 * @property {boolean} is_duel
 * @property {string[]} names
 * @property {number} answer_seconds
 */

/**
 * @typedef {object} Hand
 * @property {Written} target
 * @property {(import("../play/screen.js").Slot | null)[]} slots
 * @property {import("../play/screen.js").Operation[]} operations
 * @property {Written[]} rounds
 * @property {string} rule
 * @property {boolean} is_playing_cards
 * @property {import("../play/screen.js").Join | null} join the last move
 * @property {Written | null} solution once it is played out
 */

/**
 * @typedef {object} Side
 * @property {string} name
 * @property {number} score
 * @property {boolean} can_buzz
 * @property {boolean} is_answering
 * @property {boolean} has_missed
 */

/**
 * @typedef {object} Screen
 * @property {number} at by the show's own clock, in seconds
 * @property {string} position
 * @property {string} title
 * @property {"ready" | "puzzle" | "hint" | "step" | "ways" | "end"} stage
 * @property {number} number
 * @property {number} count
 * @property {Options} options
 * @property {string} forward
 * @property {string} headline
 * @property {string} remark
 * @property {Timer | null} timer
 * @property {Hand | null} hand
 * @property {string[]} hints
 * @property {Written[]} ways
 * @property {Side[]} sides
 * @property {boolean} is_blank
 * @property {boolean} is_thinking
 * @property {boolean} is_answering
 * @property {boolean} is_won
 */
export {};

/** @param {HTMLElement} _section */
export function start(_section) {}

import { post } from "./api.js";
import { byId, counted, onSubmit, say, sentence } from "./dom.js";
import { way } from "./maths.js";

const status = byId("solve-status");

function summary({ solvable, solutions, more, difficulty, looser, target, closest }) {
  if (!solvable) {
    const advice = looser === "advanced" ? "power or root would do it" : looser && "looser rules would do it";
    return `These cards cannot make ${target}${advice ? `, but ${advice}` : ""}.${closest ? " This is the closest:" : ""}`;
  }
  const count = `${more ? "Among others, " : ""}${counted(solutions.length, "distinct solution")}.`;
  return difficulty ? `${count} ${sentence(`${difficulty.level}: ${difficulty.why}`)}` : count;
}

export function start() {
  onSubmit(byId("solve-form"), status, async (puzzle) => {
    byId("solve-ways").replaceChildren();
    const result = await post("solve", { ...puzzle, closest: true });
    say(status, summary(result));
    byId("solve-ways").replaceChildren(...(result.closest ? [result.closest] : result.drawn).map(way));
  });
  onSubmit(byId("check-form"), status, async ({ answer }) => {
    byId("solve-ways").replaceChildren();
    const verdict = await post("check", { ...Object.fromEntries(new FormData(byId("solve-form"))), answer });
    say(status, verdict.message, verdict.correct ? "won" : "wrong");
  });
}

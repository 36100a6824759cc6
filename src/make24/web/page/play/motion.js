// Motion and sound. Nothing waits for either.
import { span } from "../dom.js";

const CONFETTI = 28;
const TUNES = { move: [523], wrong: [196], won: [523, 659, 784, 1047] }; // in hertz
const BEAT = 0.09; // seconds

const isCalm = matchMedia("(prefers-reduced-motion: reduce)");

/** @param {Element} node @param {Keyframe[]} frames @param {KeyframeAnimationOptions} options */
function animate(node, frames, options) {
  if (isCalm.matches) return Promise.resolve();
  return node.animate(frames, { easing: "ease-out", ...options }).finished.catch(() => {});
}

/** A copy of one card slides under another. @param {HTMLElement} from @param {HTMLElement} to */
export function slide(from, to) {
  const [start, end] = [from, to].map((node) => node.getBoundingClientRect());
  const ghost = span(`${from.className} ghost`.replace("card", "card-face"));
  from.after(ghost);
  const translate = `${end.x - start.x}px ${end.y - start.y}px`;
  animate(ghost, [{}, { translate, opacity: 0.2 }], { duration: 170 }).then(() => ghost.remove());
  animate(to, [{ scale: 1 }, { scale: 1.1, offset: 0.7 }, { scale: 1 }], { duration: 260 });
}

/** @param {Element} node */
export function shake(node) {
  const frames = [0, -6, 6, -3, 0].map((pixels) => ({ translate: `${pixels}px` }));
  animate(node, frames, { duration: 260 });
}

/** @param {Element[]} nodes */
export function dealIn(nodes) {
  nodes.forEach((node, place) => {
    animate(node, [{ opacity: 0, scale: 0.85 }, {}], {
      duration: 160,
      delay: 35 * place,
      fill: "backwards",
    });
  });
}

/** @param {HTMLElement} stage */
export function celebrate(stage) {
  stage.querySelectorAll(".stars .lit").forEach((star, place) => {
    const frames = [{ scale: 0 }, { scale: 1.4, offset: 0.7 }, { scale: 1 }];
    animate(star, frames, { duration: 320, delay: 140 * place, fill: "backwards" });
  });
  const prize = stage.querySelector(".prize");
  if (prize)
    animate(prize, [{ scale: 0.4, rotate: "-12deg" }, { scale: 1.15 }, {}], { duration: 380 });
  for (let piece = 0; piece < CONFETTI; piece++) {
    const scrap = stage.appendChild(span("confetti"));
    const angle = (2 * Math.PI * piece) / CONFETTI;
    const reach = 22 + 26 * Math.random();
    const translate = `${reach * Math.cos(angle)}vmin ${reach * Math.sin(angle)}vmin`;
    scrap.style.background = `hsl(${47 * piece} 90% 65%)`;
    const frames = [{}, { opacity: 1, offset: 0.7 }, { translate, rotate: "400deg", opacity: 0 }];
    animate(scrap, frames, { duration: 900 }).then(() => scrap.remove());
  }
}

/** @type {AudioContext | undefined} */
let audio;

/** @param {keyof typeof TUNES} tune */
export function chime(tune) {
  audio ??= new AudioContext();
  audio.resume();
  for (const [place, frequency] of TUNES[tune].entries()) {
    const start = audio.currentTime + place * BEAT;
    const tone = new OscillatorNode(audio, { type: "triangle", frequency });
    const volume = new GainNode(audio, { gain: 0.15 });
    volume.gain.setTargetAtTime(0, start, BEAT);
    tone.connect(volume).connect(audio.destination);
    tone.start(start);
    tone.stop(start + 5 * BEAT);
  }
}

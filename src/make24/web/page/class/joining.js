// The form that takes a pupil into a race.
import { element, field } from "../dom.js";
import { Asking } from "../solve/asking.js";
import { text } from "../words.js";
import { keepSeat, randomToken, seatIn } from "./keeping.js";
import { formOf, hashOf, nameBox, panel } from "./parts.js";

/** @param {string} typed */
export const plainCode = (typed) => typed.normalize("NFKC").replace(/\W/g, "").toUpperCase();

/** @param {string} given the room's code, if it is known @param {(Node | string)[]} notes */
export function joinPanel(given, ...notes) {
  const asking = new Asking();
  const name = nameBox();
  const box = element("input", {
    name: "code",
    value: given,
    required: true,
    maxlength: 20,
    autocomplete: "off",
    autocapitalize: "characters",
    spellcheck: "false",
  });
  function join() {
    const code = plainCode(box.value) || box.value;
    const { token } = seatIn(code) ?? { token: randomToken() };
    keepSeat(code, { token }); // first, in case the reply is lost
    asking.ask("race/join", { token, code, name: name.value }, text("page_play.waiting"), () => {
      keepSeat(code, { token, hasJoined: true });
      if (location.hash === hashOf({ room: code })) dispatchEvent(new Event("hashchange"));
      else location.hash = hashOf({ room: code });
    });
  }
  const form = formOf(
    "join",
    join,
    field(text("page_class.room_code"), box),
    field(text("page_class.your_name"), name),
    element("button", { class: "primary full" }, text("page_class.join")),
  );
  return panel(text("page_class.join_race"), ...notes, form, asking.node);
}

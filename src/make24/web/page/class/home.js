// Where a class starts: a pupil joins a race, and a teacher sets a challenge or returns to one.
import { isRemote } from "../api.js";
import { element, field } from "../dom.js";
import { chosen, dealingFields, fill, USUAL_SETTINGS } from "../play/settings.js";
import { Asking } from "../solve/asking.js";
import { folded } from "../solve/choices.js";
import { language, text } from "../words.js";
import { linksToRaces, openRace } from "./host.js";
import { joinPanel } from "./joining.js";
import { challenges, randomToken, resultsOf } from "./keeping.js";
import { linkForm } from "./opening.js";
import {
  aside,
  buttons,
  formOf,
  hashOf,
  linkButton,
  MAX_NAME,
  named,
  panel,
  sizeOf,
  titleOf,
} from "./parts.js";
import { showNewChallenge } from "./teacher.js";

/** @param {AbortSignal} signal */
function settingPanel(signal) {
  const asking = new Asking();
  signal.addEventListener("abort", () => asking.clear());
  const title = element("input", { name: "title", maxlength: MAX_NAME, autocomplete: "off" });
  const whole = { type: "number", inputmode: "numeric", min: 1 };
  const count = element("input", { name: "count", value: 10, required: true, ...whole });
  const placeholder = text("page_class.no_limit");
  const minutes = element("input", { name: "minutes", placeholder, ...whole });
  const [game, level, skill, ...others] = dealingFields();
  const byLink = element(
    "button",
    { id: "by-link", class: "primary" },
    text("page_class.get_link"),
  );
  const live = element("button", { id: "live" }, text("page_class.race"));

  /** @param {HTMLElement | null} pressed */
  function deal(pressed) {
    const settings = chosen(form, USUAL_SETTINGS);
    if (!settings.ops) return asking.refuse(text("page_play.no_signs"));
    const amounts = { count: Number(count.value), minutes: Number(minutes.value) };
    const body = { settings, seed: randomToken(), title: title.value, ...amounts };
    asking.ask("challenge", body, text("page_class.dealing"), (challenge) =>
      pressed === live ? openRace(challenge, asking) : showNewChallenge(challenge),
    );
  }

  const form = formOf(
    "set-challenge",
    deal,
    field(text("page_class.challenge_title"), title, "full"),
    field(text("page_class.count"), count),
    field(text("page_class.minutes"), minutes),
    level,
    skill,
    folded(text("page_class.more_choices"), game, ...others),
    byLink,
    isRemote ? live : "",
  );
  fill(form, USUAL_SETTINGS);
  const noRaces = isRemote ? "" : aside(text("page_class.no_races"));
  return panel(text("page_class.set_challenge"), form, asking.node, noRaces);
}

/** @param {import("./shapes.js").Challenge & {at: number}} challenge */
function listed(challenge) {
  const day = new Date(challenge.at).toLocaleDateString(language, { dateStyle: "medium" });
  const results = text("page_class.result_count", { count: resultsOf(challenge.id).length });
  const facts = element("small", {}, [day, sizeOf(challenge), results].join(" · "));
  const href = hashOf({ challenge: challenge.token });
  const link = element("a", { href }, named(titleOf(challenge)), facts);
  return element("li", {}, link, buttons(...linksToRaces(challenge)));
}

const projectorPanel = () =>
  panel(
    text("page_class.projector"),
    aside(text("page_class.about_projector")),
    buttons(linkButton(text("page_class.quick_start"), "#projector")),
  );

/** @param {HTMLElement} stage @param {AbortSignal} signal */
export function showHome(stage, signal) {
  const list = element("ul", { id: "challenges" }, ...challenges().map(listed));
  stage.append(
    element("h2", {}, text("page_class.title")),
    isRemote ? joinPanel("") : "",
    settingPanel(signal),
    projectorPanel(),
    panel(text("page_class.your_challenges"), list, linkForm(showNewChallenge)),
  );
}

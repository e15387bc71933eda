/** A strip in the combat tracker: the phase or segment, and the way into the fight. */

import { liveCast } from "../../web/builder/live-actions.js";
import { button, h } from "../../web/dom.js";
import { cardOf, fightKey } from "../fights.js";
import { openMuster } from "../muster/muster.js";
import { recruitsIn } from "../muster/recruit.js";
import { t } from "../text.js";

/** @import { Place } from "./place.js" */

/**
 * @param {Place} place
 * @param {Combat.Implementation | null} combat
 * @param {HTMLElement} tracker
 */
export function drawBanner(place, combat, tracker) {
  tracker.querySelector(".critlog-banner")?.remove();
  const banner = h(
    "div",
    { class: "critlog-banner" },
    h("strong", {}, combat?.getFlag("critlog", "step")),
    musterButton(place, combat),
    button(t("foundry.open"), () => place.open()),
  );
  (tracker.querySelector(".combat-tracker-header") ?? tracker).append(banner);
}

/**
 * @param {Place} place
 * @param {Combat.Implementation | null} combat
 */
function musterButton(place, combat) {
  const session = place.shell?.session;
  if (!session?.isGm || session.status !== "live") return null;
  const isOn = session.view?.state !== "ended";
  const isOurs = isOn && combat?.getFlag("critlog", "fight") === fightKey(session);
  const count = recruitsIn(combat).filter(
    ({ token }) => !isOurs || !cardOf(session.view, token),
  ).length;
  const muster = async () => {
    const table = await place.open();
    table.attempt(openMuster(table, recruitsIn(combat), isOurs ? liveCast(session) : undefined));
  };
  const label = isOurs ? t("foundry.tracker.add", { count }) : t("foundry.tracker.start");
  return count > 0 && button(label, muster);
}

/** The module's entry. Foundry loads it in every user's browser. */

import { answerProbes } from "./check/socket.js";
import { registerStatuses } from "./mirror/statuses.js";
import { registerSettings } from "./settings.js";
import { inFoundry, speakFoundrysLanguage } from "./text.js";
import { wireCard } from "./window/card-buttons.js";
import { Place } from "./window/place.js";
import { drawBanner } from "./window/tracker-banner.js";

const place = new Place();

Hooks.once("init", registerSettings);
Hooks.once("i18nInit", speakFoundrysLanguage);
Hooks.once("ready", () => {
  registerStatuses();
  answerProbes();
  place.take();
});

Hooks.on("getSceneControlButtons", ({ tokens }) => {
  if (!tokens) return;
  tokens.tools.critlog = {
    name: "critlog",
    title: inFoundry("foundry.open"),
    icon: "fa-solid fa-dice-d10",
    order: Object.keys(tokens.tools).length,
    button: true,
    onChange: () => void place.open(),
  };
});
Hooks.on("renderCombatTracker", (tracker, element) => drawBanner(place, tracker.viewed, element));
Hooks.on("renderChatMessageHTML", (message, element) => wireCard(place, message, element));

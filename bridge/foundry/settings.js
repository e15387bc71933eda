/** Every player can read a world setting. What they may not know goes in `private`. */

import { inFoundry } from "./text.js";

/** @import { Private } from "./foundry.js" */

export function registerSettings() {
  /** @param {string} key */
  const shown = (key) => ({
    config: true,
    type: Boolean,
    name: inFoundry(`foundry.setting.${key}`),
    hint: inFoundry(`foundry.setting.${key}Hint`),
  });
  const { settings } = game;
  const unlisted = { config: false, type: Object, default: {} };
  settings.register("critlog", "opensItself", {
    ...shown("opensItself"),
    scope: "client",
    default: true,
  });
  settings.register("critlog", "npcHits", { ...shown("npcHits"), scope: "world", default: false });
  settings.register("critlog", "private", { ...unlisted, scope: "client" });
  for (const key of /** @type {const} */ (["seats", "mapping", "progress", "trial"])) {
    settings.register("critlog", key, { ...unlisted, scope: "world" });
  }
}

/** A client setting is shared by every world and user at this address. */
const owner = () => `${game.world.id} ${game.user.id}`;

/** @returns {Private} */
export const readPrivate = () => game.settings.get("critlog", "private")[owner()] ?? {};

/** @param {Private} changes */
export function keepPrivate(changes) {
  const all = game.settings.get("critlog", "private");
  const own = { ...all[owner()], ...changes };
  return game.settings.set("critlog", "private", { ...all, [owner()]: own });
}

/** Whether settings are kept where the module believes. The GM's link depends on it. */

import { randomHex } from "../../web/random.js";
import { onWorldSetting } from "../hooks.js";
import { keepPrivate, readPrivate } from "../settings.js";

export async function worldSettingIsShared() {
  const mark = randomHex(8);
  const written = await settingsWrittenBy(() => game.settings.set("critlog", "trial", { mark }));
  const isKept = game.settings.get("critlog", "trial").mark === mark;
  const own = written.find(({ key }) => key === "critlog.trial");
  await own?.delete();
  return isKept && own !== undefined;
}

export async function clientSettingStaysHere() {
  const trial = randomHex(8);
  const written = await settingsWrittenBy(() => keepPrivate({ trial }));
  const isKept = readPrivate().trial === trial;
  const isInBrowser = localStorage.getItem("critlog.private")?.includes(trial);
  await keepPrivate({ trial: undefined });
  return isKept && isInBrowser && !written.some(({ key }) => key === "critlog.private");
}

/**
 * The world's settings that Foundry's hooks report while `write` runs.
 * @param {() => Promise<unknown>} write
 */
async function settingsWrittenBy(write) {
  /** @type {Setting[]} */
  const written = [];
  const listening = new AbortController();
  onWorldSetting((setting) => written.push(setting), listening.signal);
  await write().finally(() => listening.abort());
  return written;
}

import { textFrom, useTranslation } from "../web/text.js";
import words from "./lang/en.json" with { type: "json" };

export const t = textFrom(words);

/**
 * A phrase's name in the module's language file, for what Foundry translates by itself.
 * @param {string} key
 */
export const inFoundry = (key) => `critlog.${key.replaceAll(".", "/")}`;

/** Takes the module's words, and the page's, from the language that this user has chosen. */
export function speakFoundrysLanguage() {
  const { lang, translations } = game.i18n;
  if (lang === "en") return;
  useTranslation(
    lang,
    (key) => /** @type {string} */ (foundry.utils.getProperty(translations, inFoundry(key))),
  );
}

/**
 * Foundry reads a notification as HTML.
 * @param {"info" | "warn" | "error"} level
 * @param {string} message
 */
export function notify(level, message) {
  ui.notifications[level](foundry.utils.escapeHTML(`critlog: ${message}`));
}

/** @param {unknown} error */
export const messageOf = (error) => (error instanceof Error ? error.message : String(error));

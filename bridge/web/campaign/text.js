import words from "../lang/en/campaign.json" with { type: "json" };
import { textFrom } from "../text.js";

export const t = textFrom(words);

/** @param {number} value */
export function grouped(value) {
  return value.toLocaleString().replace("-", "−");
}

import words from "../lang/en/links.json" with { type: "json" };
import { textFrom } from "../text.js";

export const t = textFrom(words);

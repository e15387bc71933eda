import words from "../lang/en/audit.json" with { type: "json" };
import { textFrom } from "../text.js";

export const t = textFrom(words);

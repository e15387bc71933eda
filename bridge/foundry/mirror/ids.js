import { digest } from "../../web/witness/formats.js";

/**
 * Sixteen characters, as Foundry wants an id. Every tab derives the same, so none can add a twin.
 * @param {string} subject
 */
export const documentId = (subject) => digest("", subject).slice(0, 16);

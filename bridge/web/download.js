import { h } from "./dom.js";

const LINGER_MS = 60_000; // Safari reads the blob only after the click has returned

/**
 * Offers text or bytes as a file to save.
 * @param {string} name
 * @param {BlobPart} content
 */
export function download(name, content) {
  const href = URL.createObjectURL(new Blob([content], { type: "application/octet-stream" }));
  h("a", { href, download: name }).click();
  setTimeout(() => URL.revokeObjectURL(href), LINGER_MS);
}

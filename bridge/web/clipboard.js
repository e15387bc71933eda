import { focused, h } from "./dom.js";

/**
 * Copies text without ever showing it. Call it from a click.
 * @param {string} text
 * @param {HTMLElement} near In the open dialog, if there is one: all else is inert.
 * @returns {Promise<boolean>} Whether it was copied.
 */
export async function copyText(text, near) {
  const page = near.ownerDocument;
  const clipboard = page.defaultView?.navigator.clipboard;
  if (clipboard) {
    return clipboard.writeText(text).then(
      () => true,
      () => false,
    );
  }
  // A plain http:// address has no `navigator.clipboard`.
  const before = /** @type {HTMLElement | null} */ (focused(near));
  const field = h("textarea", { class: "unseen", readonly: true, value: text });
  near.after(field);
  field.select();
  const copied = page.execCommand("copy");
  field.remove();
  before?.focus();
  return copied;
}

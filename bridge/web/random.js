/**
 * Random bytes in hex. A page on plain http:// has `getRandomValues` but no `randomUUID`.
 * @param {number} bytes
 */
export function randomHex(bytes) {
  const values = crypto.getRandomValues(new Uint8Array(bytes));
  return Array.from(values, (byte) => byte.toString(16).padStart(2, "0")).join("");
}

/** A link to a moment holds no token, so a tab that it opens borrows one from the table's tab. */

const PATIENCE_MS = 1500;

/**
 * The token that this tab keeps under `key`, which it then lends to tabs of the same browser.
 * @param {string} key
 * @param {boolean} mayBorrow
 */
export async function sharedToken(key, mayBorrow) {
  const tabs = new BroadcastChannel(key);
  if (mayBorrow && !sessionStorage.getItem(key)) {
    const lent = await borrowToken(tabs);
    if (lent) sessionStorage.setItem(key, lent);
  }
  const token = sessionStorage.getItem(key);
  tabs.onmessage = ({ data }) => {
    if (token && data.wanted) tabs.postMessage({ token });
  };
  return token;
}

/**
 * @param {BroadcastChannel} tabs
 * @returns {Promise<string | null>}
 */
function borrowToken(tabs) {
  return new Promise((resolve) => {
    tabs.onmessage = ({ data }) => data.token && resolve(data.token);
    tabs.postMessage({ wanted: true });
    setTimeout(() => resolve(null), PATIENCE_MS);
  });
}

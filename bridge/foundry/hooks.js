/**
 * `Hooks.on` for listeners that end with `signal`.
 * @param {AbortSignal} signal
 * @returns {typeof Hooks.on}
 */
export function hooksUntil(signal) {
  return (/** @type {any} */ hook, /** @type {any} */ listener) => {
    const id = Hooks.on(hook, listener);
    signal.addEventListener("abort", () => Hooks.off(hook, id));
    return id;
  };
}

/**
 * Listens for a world setting that is written. The first time, Foundry creates it.
 * @param {(setting: Setting) => void} listener
 * @param {AbortSignal} signal
 */
export function onWorldSetting(listener, signal) {
  const on = hooksUntil(signal);
  on("createSetting", listener);
  on("updateSetting", listener);
}

/**
 * Listens on Foundry's own socket.
 * @param {string} event
 * @param {(...values: any[]) => void} listener
 * @param {AbortSignal} [signal]
 */
export function onSocket(event, listener, signal) {
  game.socket.on(event, listener);
  signal?.addEventListener("abort", () => game.socket.off(event, listener));
}

/** From the GM's link to a server that answers, or to the reason why it doesn't. */

import { Refusal } from "../../web/refusal.js";
import { PROTOCOL } from "../../web/session.js";
import { t } from "../text.js";

/** @import { ServerMessage } from "../../web/types.js" */

/** @typedef {{ address: string, token: string }} Pairing `address` is that of the socket. */

const PATIENCE_MS = 8000;
const LOOPBACK = /^(localhost|.+\.localhost|127\.[\d.]+|\[::1\])$/;
/** Chrome has had one permission for the local network, and then two. */
const LOCAL_PERMISSIONS = ["loopback-network", "local-network", "local-network-access"];

/**
 * Finds the link in what was pasted, such as a whole line of the server's output.
 * @param {string} pasted
 * @returns {Pairing}
 */
export function readLink(pasted) {
  const [found = ""] = /\b(?:http|ws)s?:\/\/[^\s"'<>]+/i.exec(pasted) ?? [];
  const url = URL.canParse(found) ? new URL(found) : null;
  const token = /\btoken=(\w+)/.exec(url?.hash ?? "")?.[1];
  if (!url || !token) throw new Refusal(t(url ? "foundry.pair.noToken" : "foundry.pair.noLink"));
  return { address: `${url.protocol.replace("http", "ws")}//${url.host}${url.pathname}`, token };
}

/**
 * Resolves if the server takes the pairing for the GM's, or rejects with a `Refusal`.
 * @param {Pairing} pairing
 */
export async function tryPairing(pairing) {
  const { address } = pairing;
  if (isMixedContent(address)) throw new Refusal(await whyUnreachable(address));
  let answer = await greet(pairing);
  if (!answer && (await answersHttp(address))) {
    answer = await greet(pairing);
    if (!answer) throw new Refusal(t("foundry.link.noSocket", { address }));
  }
  if (!answer) throw new Refusal(await whyUnreachable(address));
  if (answer.type === "refused") throw new Refusal(whyRefused(answer.message));
  if (answer.type !== "welcome") throw new Refusal(t("foundry.link.noSocket", { address }));
  if (answer.seat.role !== "gm") {
    throw new Refusal(t("foundry.pair.notGm", { seat: answer.seat.name }));
  }
}

/** @param {string} message The server's own words, which are meant for the page. */
export function whyRefused(message) {
  return /protocol/i.test(message)
    ? t("foundry.link.protocol", { message })
    : t("foundry.link.wrongToken");
}

/**
 * A browser tells a script nothing of why a socket failed, so this goes by the circumstances.
 * @param {string} address
 */
export async function whyUnreachable(address) {
  if (isMixedContent(address)) return t("foundry.link.mixed", { address });
  const states = await Promise.all(LOCAL_PERMISSIONS.map(permissionState));
  if (states.includes("denied")) return t("foundry.link.denied", { address });
  const mayAsk = states.includes("prompt") && !LOOPBACK.test(location.hostname);
  return t(mayAsk ? "foundry.link.silentOrBlocked" : "foundry.link.silent", { address });
}

/** @param {string} address */
export function isMixedContent(address) {
  const { protocol, hostname } = new URL(address);
  return location.protocol === "https:" && protocol === "ws:" && !LOOPBACK.test(hostname);
}

/**
 * @param {Pairing} pairing
 * @returns {Promise<ServerMessage | null>} The first answer to a hello.
 */
async function greet({ address, token }) {
  const socket = new WebSocket(address);
  const frame = await new Promise((resolve) => {
    socket.onopen = () => socket.send(JSON.stringify({ type: "hello", protocol: PROTOCOL, token }));
    socket.onmessage = ({ data }) => resolve(data);
    socket.onclose = () => resolve("null");
    setTimeout(() => resolve("null"), PATIENCE_MS);
  });
  socket.close();
  return new Response(frame).json().catch(() => null);
}

/**
 * A request makes Chrome ask for the local network, where a socket may just fail.
 * @param {string} address
 */
function answersHttp(address) {
  const signal = AbortSignal.timeout(4 * PATIENCE_MS);
  return fetch(address.replace("ws", "http"), { mode: "no-cors", signal }).then(
    () => true,
    () => false,
  );
}

/** @param {string} name */
async function permissionState(name) {
  // Outside a secure context these read "denied" even where nothing is blocked.
  if (!isSecureContext) return null;
  const query = navigator.permissions.query({ name: /** @type {PermissionName} */ (name) });
  return query.then(({ state }) => state).catch(() => null);
}

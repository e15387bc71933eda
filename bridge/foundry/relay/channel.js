/** The module's channel on Foundry's socket. Anyone may send anything: trust only the sender. */

import { onSocket } from "../hooks.js";

const CHANNEL = "module.critlog";

/**
 * @typedef {object} Packet
 * @property {"dial" | "opened" | "frame" | "closed" | "redial" | "probe" | "ask" | "answer"} kind
 * @property {string} [line] Tells one tab's connection from another's of the same user.
 * @property {string} [frame]
 */

/**
 * Goes to every tab of these users. Foundry would broadcast it without `recipients`.
 * @param {User.Stored[]} users
 * @param {Packet} packet
 */
export function sendTo(users, packet) {
  game.socket.emit(CHANNEL, packet, { recipients: users.map(({ id }) => id) });
}

export const activeUsers = () => game.users.filter((user) => user.active);

/**
 * @param {(packet: Packet, sender: User.Stored) => void} listener
 * @param {AbortSignal} [signal]
 */
export function listen(listener, signal) {
  /** @type {(packet: Packet | null, senderId: string) => void} */
  const receive = (packet, senderId) => {
    const sender = game.users.get(senderId);
    if (packet && sender) listener(packet, sender);
  };
  onSocket(CHANNEL, receive, signal);
}

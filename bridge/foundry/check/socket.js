/** Whether Foundry's socket names the sender and heeds `recipients`. The relay stands on both. */

import { randomHex } from "../../web/random.js";
import { activeUsers, listen, sendTo } from "../relay/channel.js";

/** @import { Packet } from "../relay/channel.js" */

const PATIENCE_MS = 3000;

/** Every browser tells a GM who asks whether the GM's last probe reached it. */
export function answerProbes() {
  /** @type {string | undefined} */
  let heard;
  listen(({ kind, line }, sender) => {
    if (!sender.isGM) return;
    if (kind === "probe") heard = line;
    if (kind === "ask") sendTo([sender], { kind: "answer", line, frame: String(heard === line) });
  });
}

/**
 * Sends a probe to `recipients`, and then asks `user` about it.
 * @param {User.Stored[]} recipients
 * @param {User.Stored} user
 * @returns {Promise<boolean>} Whether it reached them.
 */
async function reaches(recipients, user) {
  const line = randomHex(8);
  const signal = AbortSignal.timeout(PATIENCE_MS);
  /** @type {Promise<Packet>} */
  const answer = new Promise((resolve, reject) => {
    listen((packet, sender) => {
      if (packet.kind === "answer" && packet.line === line && sender.id === user.id)
        resolve(packet);
    }, signal);
    signal.onabort = () => reject(new Error("no answer came that bore the user's id"));
  });
  sendTo(recipients, { kind: "probe", line });
  sendTo([user], { kind: "ask", line });
  return (await answer).frame === "true";
}

export const otherUser = () => activeUsers().find(({ id }) => id !== game.user.id);

/** @param {User.Stored} user */
export const reachesRecipient = (user) => reaches([user], user);

/** @param {User.Stored} user */
export const sparesOthers = async (user) => !(await reaches([game.user], user));

/** The GM's end of the relay: a socket to the server for each tab of each player. */

import { hooksUntil, onWorldSetting } from "../hooks.js";
import { activeUsers, listen, sendTo } from "./channel.js";
import { seatName } from "./seats.js";

/** @import { Session } from "../../web/session.js" */
/** @import { SeatLink } from "../../web/types.js" */
/** @import { Packet } from "./channel.js" */

/** @typedef {{ user: User.Stored, line: string, socket?: WebSocket, token?: string }} Call */

const MOST_CALLS_OF_A_USER = 8;
const LINE = /^[0-9a-f]{16}$/;

export class Relay {
  #address;
  #fetchLinks;
  /** @type {Promise<SeatLink[]> | null} */
  #fetching = null;
  /** @type {Map<string, Call>} By user and line. */
  #calls = new Map();

  /**
   * @param {string} address
   * @param {Session} gm
   * @param {() => Promise<SeatLink[]>} fetchLinks
   * @param {AbortSignal} signal
   */
  constructor(address, gm, fetchLinks, signal) {
    this.#address = address;
    this.#fetchLinks = fetchLinks;
    listen((packet, sender) => this.#receive(packet, sender), signal);
    hooksUntil(signal)("userConnected", (user, connected) => {
      if (!connected) this.#hangUp(this.#callsOf(user.id));
    });
    onWorldSetting(({ key }) => key === "critlog.seats" && this.#reseat(), signal);
    // A seat exists only once it has a combatant.
    let seats = "";
    const stop = gm.on("update", () => {
      const before = seats;
      seats = JSON.stringify(gm.view?.seats.map(({ name }) => name));
      if (seats !== before) this.#reseat();
    });
    const hangUpAll = () => this.#hangUp([...this.#calls.values()]);
    addEventListener("pagehide", hangUpAll, { signal });
    signal.addEventListener("abort", stop);
    signal.addEventListener("abort", hangUpAll);
    sendTo(activeUsers(), { kind: "redial" });
  }

  /**
   * @param {Packet} packet
   * @param {User.Stored} user
   */
  #receive({ kind, line, frame }, user) {
    if (typeof line !== "string" || !LINE.test(line)) return;
    const call = this.#calls.get(keyOf({ user, line }));
    if (!call && kind === "dial") this.#connect({ user, line });
    else if (call && kind === "closed") this.#hangUp([call]);
    else if (call?.socket?.readyState === WebSocket.OPEN && kind === "frame") {
      call.socket.send(withToken(String(frame), call.token));
    }
  }

  /** @param {Call} call */
  async #connect(call) {
    const { user, line } = call;
    this.#calls.set(keyOf(call), call);
    this.#hangUp(this.#callsOf(user.id).slice(0, -MOST_CALLS_OF_A_USER));
    call.token = tokenFor(user, await this.#links());
    if (this.#calls.get(keyOf(call)) !== call) return;
    call.socket = new WebSocket(this.#address);
    call.socket.onopen = () => sendTo([user], { kind: "opened", line });
    call.socket.onclose = () => this.#hangUp([call]);
    call.socket.onmessage = ({ data }) => {
      // A revoked token is no fault of the player's, whose next call gets the new one.
      if (!JSON.parse(data).fatal) sendTo([user], { kind: "frame", line, frame: data });
    };
  }

  /** Whoever sits in the wrong seat by now is cut off, and dials again. */
  async #reseat() {
    const links = await this.#fetchLinks();
    const calls = [...this.#calls.values()];
    this.#hangUp(calls.filter(({ user, token }) => token !== tokenFor(user, links)));
  }

  /** One request serves all who dial meanwhile, so no player can spend the GM's allowance. */
  #links() {
    this.#fetching ??= this.#fetchLinks().finally(() => {
      this.#fetching = null;
    });
    return this.#fetching;
  }

  /** @param {string | null} userId */
  #callsOf(userId) {
    return [...this.#calls.values()].filter(({ user }) => user.id === userId);
  }

  /** @param {Call[]} calls */
  #hangUp(calls) {
    for (const call of calls) {
      if (!this.#calls.delete(keyOf(call))) continue;
      call.socket?.close();
      sendTo([call.user], { kind: "closed", line: call.line });
    }
  }
}

/** @param {Call} call */
const keyOf = ({ user, line }) => `${user.id} ${line}`;

/**
 * A player's, or else the spectator's. Never the GM's, whatever the seat is called.
 * @param {User.Stored} user
 * @param {SeatLink[]} links
 */
function tokenFor(user, links) {
  const name = seatName(user);
  const own = links.find(({ seat }) => seat.role === "player" && seat.name === name);
  return (own ?? links.find(({ seat }) => seat.role === "spectator"))?.token;
}

/**
 * The token goes in here, and so never crosses Foundry's socket.
 * @param {string} frame
 * @param {string | undefined} token
 */
function withToken(frame, token) {
  try {
    const message = JSON.parse(frame);
    return JSON.stringify(message.type === "hello" ? { ...message, token } : message);
  } catch {
    return "null"; // The server answers this as it does any malformed frame.
  }
}

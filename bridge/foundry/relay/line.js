/** A player's end of the relay. To a transport it is a WebSocket. */

import { randomHex } from "../../web/random.js";
import { hooksUntil, onSocket } from "../hooks.js";
import { activeUsers, listen, sendTo } from "./channel.js";

/** @import { Socket } from "../../web/socket.js" */
/** @import { Packet } from "./channel.js" */

/** @implements {Socket} */
export class Line {
  /** @type {Socket["onopen"]} */
  onopen = null;
  /** @type {Socket["onmessage"]} */
  onmessage = null;
  /** @type {Socket["onclose"]} */
  onclose = null;

  #id = randomHex(8);
  #life = new AbortController();
  /** @type {User.Stored | null} Whose browser took the call. */
  #gm = null;

  constructor() {
    const { signal } = this.#life;
    listen((packet, sender) => sender.isGM && this.#receive(packet, sender), signal);
    hooksUntil(signal)("userConnected", (user, connected) => {
      if (user.id === this.#gm?.id && !connected) this.close();
    });
    // The GM's end hangs up when this user drops out of Foundry, and can't say so.
    onSocket("disconnect", () => this.close(), signal);
    addEventListener("pagehide", () => this.close(), { signal });
    this.#dial();
  }

  /** @param {string} frame */
  send(frame) {
    if (this.#gm) sendTo([this.#gm], { kind: "frame", line: this.#id, frame });
  }

  close() {
    if (this.#life.signal.aborted) return;
    this.#life.abort();
    this.#tellGms("closed");
    this.onclose?.({});
  }

  #dial() {
    this.#tellGms("dial");
  }

  /** @param {Packet["kind"]} kind */
  #tellGms(kind) {
    const gms = activeUsers().filter((user) => user.isGM);
    sendTo(gms, { kind, line: this.#id });
  }

  /**
   * @param {Packet} packet
   * @param {User.Stored} sender
   */
  #receive({ kind, line, frame }, sender) {
    if (kind === "redial") return this.#gm ? this.close() : this.#dial();
    if (line !== this.#id) return;
    if (kind === "closed") this.close();
    else if (kind === "frame") this.onmessage?.({ data: String(frame) });
    else if (kind === "opened" && !this.#gm) {
      this.#gm = sender;
      this.onopen?.({});
    }
  }
}

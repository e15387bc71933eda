/** A GM's tab that stands in line to write to the world, and does so when the server says. */

import { Refusal } from "../../web/refusal.js";
import { Session } from "../../web/session.js";
import { SocketTransport } from "../../web/socket.js";
import { followNewest } from "../fights.js";
import { onSocket } from "../hooks.js";
import { heedFoundry } from "../mirror/heed.js";
import { Mirror } from "../mirror/mirror.js";
import { Relay } from "../relay/relay.js";

/** @import { SeatLink } from "../../web/types.js" */
/** @import { Pairing } from "./pairing.js" */

export class Writer extends EventTarget {
  #pairing;
  /** @type {Session | null} */
  #gm = null;
  #inLine = false;
  /** @type {AbortController | null} Lasts while this tab writes. */
  #term = null;

  /**
   * Raises "change" when this tab starts or stops writing.
   * @param {Pairing} pairing
   * @param {AbortSignal} signal
   */
  constructor(pairing, signal) {
    super();
    this.#pairing = pairing;
    // A tab that is cut off from Foundry can write nothing, and must make way.
    onSocket("disconnect", () => this.#leave(), signal);
    onSocket("connect", () => this.#join(), signal);
    signal.addEventListener("abort", () => this.#leave());
    this.#join();
  }

  get writing() {
    return this.#term !== null;
  }

  #join() {
    this.#leave();
    const gm = new Session(new SocketTransport(this.#pairing.address), this.#pairing);
    followNewest(gm);
    gm.on("change", () => (gm.status === "live" ? this.#lineUp(gm) : this.#resign()));
    gm.connect();
    this.#gm = gm;
  }

  #leave() {
    this.#resign();
    this.#gm?.close();
    this.#inLine = false;
  }

  /** @param {Session} gm */
  async #lineUp(gm) {
    if (this.#inLine || this.#term) return;
    this.#inLine = true;
    try {
      await gm.ask("foundry_writer", { world: game.world.id });
      this.#inLine = false;
      this.#term = new AbortController();
      await this.#serve(gm, this.#term.signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // The window says why the server refuses.
    }
  }

  /**
   * @param {Session} gm
   * @param {AbortSignal} signal
   */
  async #serve(gm, signal) {
    const { address } = this.#pairing;
    const links = () => /** @type {Promise<SeatLink[]>} */ (gm.ask("links"));
    const token = (await links()).find(({ seat }) => seat.role === "spectator")?.token;
    if (signal.aborted) return;
    const onlooker = new Session(new SocketTransport(address), { token });
    followNewest(onlooker);
    onlooker.on("change", () => {
      if (onlooker.status !== "refused") return;
      this.#resign(); // The GM has revoked the spectator's link, so a new term fetches the new one.
      this.#lineUp(gm);
    });
    signal.addEventListener("abort", () => onlooker.close());
    new Relay(address, gm, links, signal);
    new Mirror(onlooker, gm, signal);
    heedFoundry(gm, signal);
    onlooker.connect();
    this.dispatchEvent(new Event("change"));
  }

  #resign() {
    if (!this.#term) return;
    this.#term.abort();
    this.#term = null;
    this.dispatchEvent(new Event("change"));
  }
}

/** A GM's tab that stands in line to write to the world, and does so when the server says. */

import { Refusal, Session } from "../../web/session.js";
import { SocketTransport } from "../../web/socket.js";
import { followNewest } from "../fights.js";
import { heedFoundry } from "../mirror/heed.js";
import { Mirror } from "../mirror/mirror.js";
import { Relay } from "../relay/relay.js";

/** @import { Seat } from "../../web/types.js" */
/** @import { Pairing } from "./pairing.js" */

/** @typedef {{ seat: Seat, token: string }} SeatLink */

export class Writer extends EventTarget {
  #pairing;
  #gm;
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
    this.#gm = new Session(new SocketTransport(pairing.address), pairing);
    followNewest(this.#gm);
    this.#gm.on("change", () => (this.#gm.status === "live" ? this.#lineUp() : this.#resign()));
    signal.addEventListener("abort", () => {
      this.#resign();
      this.#gm.close();
    });
    this.#gm.connect();
  }

  get writing() {
    return this.#term !== null;
  }

  async #lineUp() {
    if (this.#inLine || this.#term) return;
    this.#inLine = true;
    try {
      await this.#gm.ask("foundry_writer", { world: game.world.id });
      this.#inLine = false;
      this.#term = new AbortController();
      await this.#serve(this.#term.signal);
    } catch (error) {
      if (!(error instanceof Refusal)) throw error; // The window says why the server refuses.
    }
  }

  /** @param {AbortSignal} signal */
  async #serve(signal) {
    const { address } = this.#pairing;
    const links = () => /** @type {Promise<SeatLink[]>} */ (this.#gm.ask("links"));
    const token = (await links()).find(({ seat }) => seat.role === "spectator")?.token;
    if (signal.aborted) return;
    const onlooker = new Session(new SocketTransport(address), { token });
    followNewest(onlooker);
    onlooker.on("change", () => {
      if (onlooker.status !== "refused") return;
      this.#resign(); // The GM has revoked the spectator's link, so a new term fetches the new one.
      this.#lineUp();
    });
    signal.addEventListener("abort", () => onlooker.close());
    new Relay(address, this.#gm, links, signal);
    new Mirror(onlooker, this.#gm, signal);
    heedFoundry(this.#gm, signal);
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

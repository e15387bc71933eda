/** This browser's place at the table: a session, which is live all along, and a window on it. */

import { FEATURES } from "../../web/features.js";

import { Shell } from "../../web/shell/shell.js";
import { SocketTransport } from "../../web/socket.js";
import { watchOf } from "../../web/witness/feature.js";
import { followNewest } from "../fights.js";
import { isMixedContent } from "../link/pairing.js";
import { Writer } from "../link/writer.js";
import { Line } from "../relay/line.js";
import { keepPrivate, readPrivate } from "../settings.js";
import { AimingSession, aiming } from "./aiming.js";
import { TableWindow } from "./application.js";
import { connection } from "./connection.js";
import { worldTools } from "./world-tab.js";

/** @import { Session } from "../../web/session.js" */
/** @import { Pairing } from "../link/pairing.js" */

const STYLESHEET = new URL("../styles/window.css", import.meta.url).href;
/** A player's window leaves room for the map. */
const WIDTHS = { gm: 1100, player: 440 };

export class Place {
  /** @type {Shell | null} */
  shell = null;
  /** @type {Pairing | null} A GM's. */
  pairing = null;
  /** @type {Writer | null} */
  writer = null;

  /** @type {TableWindow | null} */
  #window = null;
  #life = new AbortController();

  /** Sits down, anew if the pairing has changed. */
  take() {
    this.#life.abort();
    this.#life = new AbortController();
    const { signal } = this.#life;
    this.pairing = (game.user.isGM && readPrivate().pairing) || null;
    const usable = this.pairing && !isMixedContent(this.pairing.address) ? this.pairing : null;
    const transport = new SocketTransport(usable?.address ?? (() => new Line()));
    const session = new AimingSession(transport, { token: usable?.token });
    this.writer = usable && new Writer(usable, signal);
    const features = [connection(this), ...FEATURES, aiming(signal), worldTools(this)];
    this.shell = new Shell(session, { features, stylesheet: STYLESHEET });
    this.shell.dataset.theme ??= document.body.classList.contains("theme-light") ? "light" : "dark";
    followNewest(session);
    startOverInAnotherSeat(session);
    this.#openWhenNeeded(session);
    redrawTracker(session);
    // The GM has revoked their own link in this window, and has the new one.
    session.on("token", (token) => usable && this.pair({ ...usable, token }));
    signal.addEventListener("abort", () => session.close());
    if (usable || !game.user.isGM) session.connect();
    if (this.#window?.rendered) this.#window.render();
  }

  /** @param {Pairing | undefined} pairing */
  async pair(pairing) {
    await keepPrivate({ pairing });
    this.take();
  }

  /** Resolves once the shell is on the screen, and can open a dialog. */
  async open() {
    const width = game.user.isGM ? WIDTHS.gm : WIDTHS.player;
    this.#window ??= new TableWindow(() => /** @type {Shell} */ (this.shell), width);
    await this.#window.render({ force: true });
    return /** @type {Shell} */ (this.shell);
  }

  /**
   * For a question to this seat, once, and for anything that the witness has to warn of.
   * @param {Session} session
   */
  #openWhenNeeded(session) {
    let asked = new Set();
    let warnings = 0;
    session.on("update", () => {
      const own = Object.values(session.view?.prompts ?? {})
        .filter(({ optional, seat = "GM" }) => !optional && seat === session.seat?.name)
        .map(({ id }) => `${session.fight} ${id}`);
      const isAsked = own.some((id) => !asked.has(id));
      const count = watchOf(session)?.receipt.warnings.size ?? 0;
      const needed = count > warnings || (isAsked && game.settings.get("critlog", "opensItself"));
      [asked, warnings] = [new Set(own), count];
      if (needed && !this.#window?.rendered) this.open();
    });
  }
}

/**
 * The GM can give a user another seat, which knows another story.
 * @param {Session} session
 */
function startOverInAnotherSeat(session) {
  let held = "";
  session.on("welcome", ({ seat }) => {
    const moved = held !== "" && held !== seat.name;
    held = seat.name;
    if (moved) session.turnTo(session.fight);
  });
}

/**
 * Its banner goes by these, and Foundry knows nothing of them.
 * @param {Session} session
 */
function redrawTracker(session) {
  let drawn = "";
  session.on("change", () => {
    const { status, fight, view } = session;
    const facts = JSON.stringify([status, fight, view?.state, view?.order.length]);
    if (facts !== drawn) ui.combat?.render();
    drawn = facts;
  });
}

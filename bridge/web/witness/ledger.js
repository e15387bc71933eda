/** One reading of a fight's lines, which checks the chain, the dice and the witness rule. */

import { Attendance } from "./attendance.js";
import { commitment, digest, facesFrom, GENESIS, isWholeRoll, link } from "./formats.js";

/** @import { Line } from "../types.js" */
/** @import { Dice } from "./formats.js" */
/** @import { Warning } from "./receipt.js" */

/**
 * @typedef {{roll: number, source: string, sides: number, faces: number[], secret?: string,
 *   nonce?: string, by?: string}} Made
 *
 * @typedef {{audience?: string[]} & (
 *   | {type: "seat_connected" | "seat_left", seat: string}
 *   | {type: "appeared", who: string, player?: string}
 *   | {type: "roll_requested", roll: number, dice: Dice, who?: string, target?: string}
 *   | {type: "roll_called", roll: number, commitment: string, witness: string | null}
 *   | {type: "witness_passed", roll: number, silent: string, witness: string | null}
 *   | {type: "roll_abandoned", roll: number, reason: string}
 *   | {type: "physical_dice_allowed", seat: string, allowed: boolean}
 *   | {type: "forked"}
 *   | ({type: "roll_made"} & Made)
 * )} LoggedEvent The events that a witness reads. It passes over all others.
 *
 * @typedef {object} Call A commitment, and what became of it.
 * @property {number} roll
 * @property {string} commitment
 * @property {number} seq
 * @property {string} hash of the line that made the call
 * @property {string | null} witness
 * @property {string[]} silent
 * @property {string | null} abandoned the reason
 * @property {Made | null} made null while it is open, and for a secret roll
 */

export class Ledger {
  /** @type {Line[]} */
  lines = [];
  attendance = new Attendance();
  /** @type {Map<number, Call>} The newest call of each roll. */
  calls = new Map();
  lastSealed = 0;
  /** Events before this seq were copied from another fight. */
  forkedAt = 0;
  rollsChecked = 0;
  /** @type {Set<string>} */
  #commitments = new Set();
  /** @type {Map<number, Dice>} */
  #dice = new Map();
  /** @type {Set<number>} */
  #made = new Set();
  /** @type {Set<string | undefined>} The seats that may roll physical dice. */
  #physical = new Set();
  #warn;

  /** @param {(warning: Warning) => void} warn */
  constructor(warn) {
    this.#warn = warn;
  }

  get seq() {
    return this.lines.length;
  }

  get hash() {
    return this.lines.at(-1)?.hash ?? GENESIS;
  }

  /**
   * Whether a line is the next in the chain.
   * @param {Line} line
   */
  leadsTo(line) {
    try {
      const { seq, hash, blind = "", body } = line;
      const vouched = body === undefined ? (line.digest ?? "") : digest(blind, body);
      const blinded = blind.length === 0 || blind.length === 32;
      return seq === this.seq + 1 && blinded && link(this.hash, vouched) === hash;
    } catch {
      return false;
    }
  }

  /**
   * Takes the next line, and gives the call that it made, passed on or closed.
   * @param {Line} line
   * @returns {Call | undefined}
   */
  add(line) {
    const follows = this.leadsTo(line);
    const seq = this.lines.push(line);
    if (!follows) this.#warn({ kind: "chain", seq });
    try {
      if (line.body !== undefined) return this.#read(JSON.parse(line.body));
      this.lastSealed = seq;
    } catch {
      // The host may send anything, and a witness that throws has stopped watching.
      this.#warn({ kind: "chain", seq });
    }
    return undefined;
  }

  /** @param {LoggedEvent} event */
  #read(event) {
    if (event.type === "roll_requested") this.#requested(event.roll, event.dice);
    if (event.type === "forked") this.forkedAt = this.seq;
    if (event.type === "physical_dice_allowed") {
      this.#physical[event.allowed ? "add" : "delete"](event.seat);
    }
    const call = this.#follow(event);
    this.attendance.note(event);
    return call;
  }

  /** @param {LoggedEvent} event */
  #follow(event) {
    switch (event.type) {
      case "roll_called":
        return this.#called(event.roll, event.commitment, event.witness);
      case "witness_passed":
        return this.#passed(event.roll, event.silent, event.witness);
      case "roll_abandoned":
        return this.#abandoned(event.roll, event.reason);
      case "roll_made":
        return this.#rolled(event);
      default:
        return undefined;
    }
  }

  /**
   * @param {number} roll
   * @param {Dice} dice
   */
  #requested(roll, dice) {
    if (this.#dice.has(roll) || this.calls.has(roll)) this.#fault("dice", roll);
    this.#dice.set(roll, dice);
  }

  /**
   * @param {number} roll
   * @param {string} commitment
   * @param {string | null} witness
   */
  #called(roll, commitment, witness) {
    if (this.#open(roll) || this.#made.has(roll)) this.#fault("dice", roll);
    else if (this.calls.get(roll)?.abandoned === "restart") this.#fault("called_twice", roll);
    if (this.#commitments.has(commitment)) {
      this.#fault("dice", roll);
      return undefined;
    }
    this.#commitments.add(commitment);
    const { seq, hash } = this;
    /** @type {Call} */
    const call = { roll, commitment, seq, hash, witness, silent: [], abandoned: null, made: null };
    this.calls.set(roll, call);
    return this.#named(call);
  }

  /**
   * @param {number} roll
   * @param {string} silent
   * @param {string | null} witness
   */
  #passed(roll, silent, witness) {
    const call = this.#open(roll);
    if (!call || call.witness !== silent) this.#fault("dice", roll);
    if (!call) return undefined;
    call.silent.push(silent);
    call.witness = witness;
    return this.#named(call);
  }

  /** @param {Call} call */
  #named(call) {
    if (call.witness !== this.attendance.witness(call.roll, call.silent)) {
      this.#fault("witness_rule", call.roll);
    }
    return call;
  }

  /**
   * @param {number} roll
   * @param {string} reason
   */
  #abandoned(roll, reason) {
    const call = this.#open(roll);
    if (call) call.abandoned = reason || "none";
    return call;
  }

  /** @param {Made} made */
  #rolled(made) {
    const call = this.#open(made.roll);
    const dice = this.#dice.get(made.roll);
    const whole = !dice || (dice.sides === made.sides && isWholeRoll(dice, made.faces));
    const dealt = made.source === "entered" ? !call : call && followsFrom(call, made);
    if (this.#made.has(made.roll) || !whole || !dealt) this.#fault("dice", made.roll);
    else if (call) this.rollsChecked++;
    if (made.source === "entered" && !this.#mayEnter(made.by))
      this.#fault("witness_rule", made.roll);
    this.#made.add(made.roll);
    if (call) call.made = made;
    return call;
  }

  /**
   * The GM may enter dice for a player who rolls them. With nobody there, nobody is passed over.
   * @param {string | undefined} seat
   */
  #mayEnter(seat) {
    const allowed = seat === "GM" ? this.#physical.size > 0 : this.#physical.has(seat);
    return allowed || this.attendance.connected.size === 0;
  }

  /** @param {number} roll */
  #open(roll) {
    const call = this.calls.get(roll);
    return call && !call.abandoned && !call.made ? call : undefined;
  }

  /**
   * @param {Warning["kind"]} kind
   * @param {number} roll
   */
  #fault(kind, roll) {
    this.#warn({ kind, seq: this.seq, roll: Number.isSafeInteger(roll) ? roll : undefined });
  }
}

/**
 * @param {Call} call
 * @param {Made} made
 */
function followsFrom(call, { source, sides, faces, secret = "", nonce = "", by }) {
  const answered =
    source === "witnessed"
      ? by === call.witness && nonce.length === 32
      : call.witness === null && nonce === "";
  return (
    answered &&
    secret.length === 64 &&
    commitment(secret) === call.commitment &&
    facesFrom(secret, nonce, sides, faces.length).join() === faces.join()
  );
}

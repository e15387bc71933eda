/** @import { Previewed, Remedy } from "./types.js" */

let uploads = 0;

/** One file of an import, with the GM's answers about it and the latest reports on it. */
export class Upload {
  id = `upload${++uploads}`;
  /** @type {Previewed[]} */
  reports = [];
  #data;
  /** @type {Map<string, Remedy & { answer: string }>} */
  #answers = new Map();
  /** @type {Map<number, Map<string, Remedy>>} By report. A question stays once it is answered. */
  #questions = new Map();
  /** @type {Map<string, boolean>} By the table and what it displaces: a tick is for these alone. */
  #ticks = new Map();

  /**
   * @param {{ name: string, size: number }} file
   * @param {string} data In base64.
   */
  constructor({ name, size }, data) {
    this.name = name;
    this.size = size;
    this.#data = data;
  }

  /** The file as the server takes it. */
  request() {
    const answers = [...this.#answers.values()];
    /** @param {Remedy["option"]} wanted */
    const pairs = (wanted) =>
      answers.filter(({ option }) => option === wanted).map(({ key, answer }) => [key, answer]);
    const options = {
      names: Object.fromEntries(pairs("names")),
      types: Object.fromEntries(pairs("types")),
      critical: pairs("critical")[0]?.[1],
    };
    return { name: this.name, data: this.#data, options };
  }

  /** @param {Previewed[]} reports */
  show(reports) {
    this.reports = reports;
    for (const [place, { notes }] of reports.entries()) {
      const asked = this.#questions.get(place) ?? new Map();
      for (const { remedy } of notes) if (remedy && !remedy.value) asked.set(idOf(remedy), remedy);
      this.#questions.set(place, asked);
    }
  }

  /** @param {number} place */
  questions(place) {
    return [...(this.#questions.get(place)?.values() ?? [])];
  }

  /** @param {Remedy} remedy */
  answerTo(remedy) {
    return this.#answers.get(idOf(remedy))?.answer;
  }

  /**
   * @param {Remedy} remedy
   * @param {string} answer Empty takes it back.
   */
  answer(remedy, answer) {
    if (answer) this.#answers.set(idOf(remedy), { ...remedy, answer });
    else this.#answers.delete(idOf(remedy));
  }

  /**
   * A table is taken unless it would overwrite an earlier import, or change nothing.
   * @param {Previewed} report
   */
  takes({ digest, displaces }) {
    if (!digest || digest === displaces?.digest) return false;
    return this.#ticks.get(`${digest} ${displaces?.digest}`) ?? displaces?.origin !== "imported";
  }

  /**
   * @param {Previewed} report
   * @param {boolean} taken
   */
  tick({ digest, displaces }, taken) {
    this.#ticks.set(`${digest} ${displaces?.digest}`, taken);
  }
}

/** @param {Remedy} remedy */
export function idOf({ option, key = "" }) {
  return `${option} ${key}`;
}

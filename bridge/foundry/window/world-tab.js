/** The GM's Foundry tab: starting a fight from tokens, and how this world is set up. */

import { button, draw, h } from "../../web/dom.js";
import { openForm } from "../../web/forms/dialog-form.js";
import { Panel } from "../../web/panel.js";
import { openSelfCheck } from "../check/report.js";
import { openMapping } from "../muster/mapping-form.js";
import { openMuster } from "../muster/muster.js";
import { recruitsIn, selectedRecruits } from "../muster/recruit.js";
import { assignSeats, namesakes, players, seatName, vacant } from "../relay/seats.js";
import { t } from "../text.js";

/** @import { Cast } from "../../web/builder/types.js" */
/** @import { Action, Feature, Table } from "../../web/feature.js" */
/** @import { Field, SeatLink, Values } from "../../web/types.js" */
/** @import { Place } from "./place.js" */

/**
 * @param {Place} place
 * @returns {Feature}
 */
export function worldTools(place) {
  return {
    tabs: [
      {
        id: "foundry",
        title: t("foundry.world.tab"),
        shown: (session) => session.isGm,
        create: (table) => new WorldTab(table, place),
      },
    ],
    combatantSources: sources,
    start(table) {
      const slot = table.notices.appendChild(h("div"));
      const render = () => draw(slot, table.session.isGm && seatNotice(table, render));
      table.session.on("change", render);
      table.session.on("welcome", ({ fight }) => fight === null && table.showTab("foundry"));
    },
  };
}

/**
 * @param {Table} table
 * @param {Cast} [cast]
 * @returns {Action[]}
 */
function sources(table, cast) {
  /** @param {Parameters<typeof openMuster>[1]} recruits */
  const muster = (recruits) => table.attempt(openMuster(table, recruits, cast));
  return [
    { title: t("foundry.world.encounter"), run: () => muster(recruitsIn(game.combat)) },
    { title: t("foundry.world.selected"), run: () => muster(selectedRecruits()) },
  ];
}

class WorldTab extends Panel {
  #table;
  #place;

  /**
   * @param {Table} table
   * @param {Place} place
   */
  constructor(table, place) {
    super(table.session);
    this.#table = table;
    this.#place = place;
    this.className = "page";
    place.writer?.addEventListener("change", () => this.render());
  }

  /** @override */
  render() {
    const [table, place] = [this.#table, this.#place];
    const address = place.pairing?.address ?? "";
    const starts = sources(table).map(({ title, run }) => button(title, run, { class: "primary" }));
    const duty = place.writer?.writing ? "foundry.world.writing" : "foundry.world.standingBy";
    /** @type {(title: string, open: (table: Table) => Promise<unknown>) => HTMLElement} */
    const opener = (title, open) => button(title, () => table.attempt(open(table)));
    draw(
      this,
      section(t("foundry.world.start"), t("foundry.world.startHelp"), starts),
      section(t("foundry.world.setUp"), t("foundry.world.setUpHelp"), [
        opener(t("foundry.seats.title"), openSeats),
        opener(t("foundry.world.mapping"), openMapping),
        opener(t("foundry.check.title"), openSelfCheck),
      ]),
      section(t("foundry.world.server"), t(duty, { address }), [
        button(t("foundry.world.unpair"), () => place.pair(undefined), { class: "danger" }),
      ]),
    );
  }
}

customElements.define("critlog-world", WorldTab);

/** @type {(title: string, help: string, buttons: HTMLElement[]) => HTMLElement} */
const section = (title, help, buttons) =>
  h(
    "section",
    { class: "sheet stack" },
    h("h2", {}, title),
    h("p", { class: "muted" }, help),
    h("div", { class: "row" }, buttons),
  );

/**
 * A fight from a file or the builder names players whom Foundry doesn't know.
 * @param {Table} table
 * @param {() => void} changed
 */
function seatNotice(table, changed) {
  const absent = table.session.view?.seats.filter(({ connected }) => !connected) ?? [];
  const names = vacant(absent.map(({ name }) => name));
  if (names.length === 0 || !players().some((user) => user.active && !seatName(user))) return null;
  const open = async () => (await openSeats(table)).addEventListener("close", changed);
  return h(
    "p",
    { class: "notice row" },
    t("foundry.seats.vacant", { names: names.join(", ") }),
    button(t("foundry.seats.title"), () => table.attempt(open())),
  );
}

/** @param {Table} table */
async function openSeats(table) {
  const links = /** @type {SeatLink[]} */ (await table.session.ask("links"));
  const seats = links.filter(({ seat }) => seat.role === "player").map(({ seat }) => seat.name);
  const names = [...new Set([...seats, ...players().flatMap((user) => seatName(user) ?? [])])];
  const options = names.map((name) => ({ value: name, label: name }));
  /** @type {Field[]} */
  const fields = players().map(({ id, name }) => ({
    key: id,
    label: name,
    kind: "choice",
    options,
  }));
  const held = Object.fromEntries(players().map((user) => [user.id, seatName(user)]));
  /** @param {Values} chosen */
  const send = (chosen) =>
    assignSeats(Object.fromEntries(fields.map(({ key }) => [key, String(chosen[key] ?? "")])));
  const [title, help] = [t("foundry.seats.title"), t("foundry.seats.help")];
  return openForm(table, { title, help, fields, entered: { ...held, ...namesakes(seats) }, send });
}

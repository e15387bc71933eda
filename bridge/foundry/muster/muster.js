/** The roll call before tokens enter a fight: what was read of each, and a form for the rest. */

import { enteredIn } from "../../web/builder/records.js";
import { askCatalog, openSheet } from "../../web/builder/sheet-dialog.js";
import { recordControls, within } from "../../web/builder/sheet-editor.js";
import { button, draw, formElement, h } from "../../web/dom.js";
import { formButtons } from "../../web/forms/buttons.js";
import { Sender } from "../../web/forms/sender.js";
import { valuesOf } from "../../web/forms/values.js";
import { Refusal } from "../../web/refusal.js";
import { seatOwners } from "../relay/seats.js";
import { keepPrivate, readPrivate } from "../settings.js";
import { t } from "../text.js";
import { likelySystem } from "./mapping.js";
import { numbered, squadsOf } from "./recruit.js";

/** @import { Cast, Catalog, Keys, Review } from "../../web/builder/types.js" */
/** @import { Table } from "../../web/feature.js" */
/** @import { Recruit, Squad } from "./recruit.js" */

/**
 * @param {Table} table
 * @param {Recruit[]} recruits
 * @param {Cast} [cast] Where they go. Without it they start a fight.
 */
export async function openMuster(table, recruits, cast) {
  const links = new Set(cast?.present().map(({ link }) => link));
  const fresh = recruits.filter(({ token }) => !links.has(token.uuid));
  if (fresh.length === 0) {
    throw new Refusal(t(recruits.length > 0 ? "foundry.muster.allIn" : "foundry.muster.nobody"));
  }
  const catalog = await askCatalog(table.session);
  const rules = cast ? rulesFor(await cast.system(), catalog) : usualRules(catalog);
  await new Muster(table, fresh, { catalog, rules, cast }).review();
}

/**
 * @param {string} system
 * @param {Catalog} catalog
 * @returns {Keys}
 */
function rulesFor(system, { systems, rules }) {
  const clocks = rules[0]?.options ?? [];
  return {
    clock: (clocks.find(({ value }) => systems[String(value)] === system) ?? clocks[0])?.value,
  };
}

/** @param {Catalog} catalog */
function usualRules(catalog) {
  return { ...(readPrivate().rules ?? rulesFor(likelySystem(), catalog)) };
}

class Muster {
  #table;
  #recruits;
  #catalog;
  #cast;
  #rules;
  /** @type {Keys} */
  #title;
  /** @type {Map<string, Squad[]>} By system, since a change of clock can change the sheets. */
  #squadsBy = new Map();
  /** @type {Review} */
  #review = { problems: [], combatants: [] };
  #reviewing = Promise.resolve();
  #sender = new Sender(() => this.#render());
  #form = formElement(() => this.#submit(), { class: "stack muster" });
  #dialog;

  /**
   * @param {Table} table
   * @param {Recruit[]} recruits
   * @param {{ catalog: Catalog, rules: Keys, cast?: Cast }} setting
   */
  constructor(table, recruits, { catalog, rules, cast }) {
    this.#table = table;
    this.#recruits = recruits;
    this.#catalog = catalog;
    this.#rules = rules;
    this.#cast = cast;
    // Players see the fight's name, so it is the scene's only as they know it.
    this.#title = { name: recruits[0]?.token.parent?.navName || t("foundry.muster.unnamed") };
    this.#render();
    const title = t(cast ? "foundry.muster.addTitle" : "foundry.muster.startTitle");
    this.#dialog = table.openDialog(title, this.#form);
    this.#dialog.classList.add("wide");
  }

  /** Has the server try each squad's sheet. One at a time, so no old answer covers a new one. */
  review() {
    this.#reviewing = this.#reviewing.then(() => this.#table.attempt(this.#askForReview()));
    return this.#reviewing;
  }

  async #askForReview() {
    const combatant = this.#squads.map(({ sheet }, place) => ({ ...sheet, name: `#${place}` }));
    const encounter = { rules: this.#rules, combatant };
    const review = await this.#table.session.ask("check_encounter", { encounter });
    this.#review = /** @type {Review} */ (review);
    this.#render();
  }

  get #system() {
    const { rules, systems } = this.#catalog;
    return systems[String(valuesOf(rules, enteredIn(this.#rules)).clock)] ?? "";
  }

  get #squads() {
    const system = this.#system;
    const form = this.#catalog.sheets[system];
    const squads =
      this.#squadsBy.get(system) ?? (form ? squadsOf(this.#recruits, system, form) : []);
    this.#squadsBy.set(system, squads);
    return squads;
  }

  #render() {
    const verb = t(this.#cast ? "foundry.muster.add" : "foundry.muster.start");
    const rows = this.#squads.map((squad, place) => this.#row(squad, place));
    draw(
      this.#form,
      h("div", { class: "columns" }, h("ul", {}, rows), !this.#cast && this.#settings()),
      this.#sender.notice(),
      formButtons(verb, this.#sender),
    );
  }

  #settings() {
    const changed = () => {
      this.#sender.forget();
      this.#render();
      this.review();
    };
    const label = t("foundry.muster.name");
    const name = /** @type {const} */ ({ key: "name", kind: "text", label, required: true });
    return h(
      "div",
      { class: "stack" },
      h("div", {}, recordControls([name], this.#title, { id: "muster", changed() {} })),
      recordControls(this.#catalog.rules, this.#rules, { id: "muster-rules", changed }),
    );
  }

  /**
   * @param {Squad} squad
   * @param {number} place
   */
  #row(squad, place) {
    const { sheet, tokens } = squad;
    const name = String(sheet.name);
    const problems = within(this.#review.problems, "combatant", place).map((p) => p.message);
    const assumed = this.#review.combatants[place]?.assumed.join(", ");
    const edit = () => this.#table.attempt(this.#edit(squad));
    return h(
      "li",
      { "aria-label": name },
      h(
        "div",
        { class: "row" },
        h("b", {}, name),
        tokens.length > 1 && h("span", { class: "muted" }, `× ${tokens.length}`),
        Boolean(sheet.player) && h("span", { class: "badge good" }, String(sheet.player)),
        Boolean(sheet.hidden) && h("span", { class: "badge" }, t("foundry.muster.hidden")),
        !sheet.attack && h("span", { class: "badge warn" }, t("foundry.muster.unarmed")),
        button(t("foundry.muster.edit"), edit, { key: "edit", class: "quiet" }),
      ),
      assumed && h("small", { class: "muted" }, t("foundry.muster.assumed", { assumed })),
      problems.length > 0 && h("p", { class: "notice bad" }, problems.join(" ")),
    );
  }

  /** @param {Squad} squad */
  #edit(squad) {
    /** @param {Keys} sheet */
    const send = async (sheet) => {
      await squad.revise(sheet);
      this.#sender.forget();
      await this.review();
    };
    const title = String(squad.sheet.name);
    return openSheet(this.#table, { title, entry: squad.sheet, system: this.#system, send });
  }

  #submit() {
    this.#sender.send(async () => {
      await this.review();
      if (within(this.#review.problems, "combatant").length > 0) {
        throw new Refusal(t("foundry.muster.unready"));
      }
      const present = this.#cast?.present() ?? [];
      // Some may have joined before an earlier try was refused.
      const fresh = this.#squads
        .flatMap((squad) => squad.entries)
        .filter((entry) => !present.some(({ link }) => link === entry.link));
      const entries = numbered(fresh, present);
      await seatOwners(entries);
      await (this.#cast?.add(entries) ?? this.#start(entries));
      this.#dialog.close();
    });
  }

  /** @param {Keys[]} combatant */
  async #start(combatant) {
    const encounter = { ...this.#title, rules: this.#rules, combatant };
    await this.#table.session.ask("start_fight", { encounter });
    await keepPrivate({ rules: this.#rules });
    this.#table.showTab("table");
  }
}

/** The dialog before tokens enter a fight: what was read of each, and a form for the rest. */

import { enter, enteredIn } from "../../web/builder/records.js";
import { askCatalog, openSheet } from "../../web/builder/sheet-dialog.js";
import { recordControls, within } from "../../web/builder/sheet-editor.js";
import { button, draw, formElement, h } from "../../web/dom.js";
import { formButtons } from "../../web/forms/buttons.js";
import { Sender } from "../../web/forms/sender.js";
import { valuesOf } from "../../web/forms/values.js";
import { Refusal } from "../../web/refusal.js";
import { startingLine } from "../map/starting-line.js";
import { seatOwners } from "../relay/seats.js";
import { readPrivate, savePrivate } from "../settings.js";
import { t } from "../text.js";
import { groupTokens, withUniqueNames } from "./entries.js";
import { likelySystem, prepareActor } from "./mapping.js";

/** @import { Cast, Catalog, Keys, Review } from "../../web/builder/types.js" */
/** @import { Table } from "../../web/feature.js" */
/** @import { ImportedToken, TokenGroup } from "./entries.js" */

/**
 * Opens the dialog that makes combatants of tokens. Throws a `Refusal` if none of them is new.
 * @param {Table} table
 * @param {ImportedToken[]} imported
 * @param {Cast} [cast] Where they go. Without it they start a fight.
 */
export async function openTokenImport(table, imported, cast) {
  const links = new Set(cast?.present().map(({ link }) => link));
  const fresh = imported.filter(({ token }) => !links.has(token.uuid));
  if (fresh.length === 0) {
    throw new Refusal(
      t(imported.length > 0 ? "foundry.tokenImport.allIn" : "foundry.tokenImport.nobody"),
    );
  }
  for (const { token } of fresh) await prepareActor(token);
  const catalog = await askCatalog(table.session);
  const rules = cast ? rulesFor(await cast.system(), catalog) : usualRules(catalog);
  await new ImportDialog(table, fresh, { catalog, rules, cast }).review();
}

/**
 * Returns an encounter's `[rules]` with the first clock of `system`.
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

/**
 * Returns the rules of this GM's last fight, or else those that suit the world's game system.
 * @param {Catalog} catalog
 */
function usualRules(catalog) {
  return { ...(readPrivate().rules ?? rulesFor(likelySystem(), catalog)) };
}

/** Lists the tokens by group with what is wrong or assumed, and sends them once all are right. */
class ImportDialog {
  #table;
  #imported;
  #catalog;
  #cast;
  #rules;
  /** @type {Keys} */
  #title;
  /** @type {Map<string, TokenGroup[]>} By system, since a change of clock can change the sheets. */
  #groupsBySystem = new Map();
  /** @type {Review} */
  #review = { problems: [], combatants: [] };
  /** @type {ReturnType<typeof startingLine>} The places on the map, if the GM has taken them. */
  #line = null;
  #reviewing = Promise.resolve();
  #sender = new Sender(() => this.#render());
  #form = formElement(() => this.#submit(), { class: "stack token-import" });
  #dialog;

  /**
   * @param {Table} table
   * @param {ImportedToken[]} imported
   * @param {{ catalog: Catalog, rules: Keys, cast?: Cast }} options
   */
  constructor(table, imported, { catalog, rules, cast }) {
    this.#table = table;
    this.#imported = imported;
    this.#catalog = catalog;
    this.#rules = rules;
    this.#cast = cast;
    // Players see the fight's name, so it is the scene's only as they know it.
    this.#title = { name: imported[0]?.token.parent?.navName || t("foundry.tokenImport.unnamed") };
    this.#render();
    const title = t(cast ? "foundry.tokenImport.addTitle" : "foundry.tokenImport.startTitle");
    this.#dialog = table.openDialog(title, this.#form);
    this.#dialog.classList.add("wide");
  }

  /** Has the server check each group's sheet. Requests queue, so no old answer covers a new one. */
  review() {
    this.#reviewing = this.#reviewing.then(() => this.#table.attempt(this.#askForReview()));
    return this.#reviewing;
  }

  async #askForReview() {
    const combatant = this.#groups.map(({ sheet }, place) => ({ ...sheet, name: `#${place}` }));
    const encounter = { rules: this.#rules, combatant };
    const review = await this.#table.session.ask("check_encounter", { encounter });
    this.#review = /** @type {Review} */ (review);
    this.#render();
  }

  get #system() {
    const { rules, systems } = this.#catalog;
    return systems[String(valuesOf(rules, enteredIn(this.#rules)).clock)] ?? "";
  }

  get #groups() {
    const system = this.#system;
    const form = this.#catalog.sheets[system];
    const groups =
      this.#groupsBySystem.get(system) ?? (form ? groupTokens(this.#imported, system, form) : []);
    this.#groupsBySystem.set(system, groups);
    return groups;
  }

  #render() {
    const verb = t(this.#cast ? "foundry.tokenImport.add" : "foundry.tokenImport.start");
    const rows = this.#groups.map((group, place) => this.#row(group, place));
    draw(
      this.#form,
      h("div", { class: "columns" }, h("ul", {}, rows), !this.#cast && this.#fightSettings()),
      this.#sender.notice(),
      formButtons(verb, this.#sender),
    );
  }

  #fightSettings() {
    const changed = () => {
      this.#sender.forget();
      this.#render();
      this.review();
    };
    const label = t("foundry.tokenImport.name");
    const name = /** @type {const} */ ({ key: "name", kind: "text", label, required: true });
    return h(
      "div",
      { class: "stack" },
      h("div", {}, recordControls([name], this.#title, { id: "token-import", changed() {} })),
      recordControls(this.#catalog.rules, this.#rules, { id: "token-import-rules", changed }),
      this.#measureButton(changed),
    );
  }

  /**
   * Returns the button that takes the fight's distance from the map, if it can have one and the map
   * gives one.
   * @param {() => void} changed
   */
  #measureButton(changed) {
    const fields = this.#catalog.rules;
    const line = startingLine(this.#groups.flatMap((group) => group.entries));
    if (!line || !("distance" in valuesOf(fields, enteredIn(this.#rules)))) return null;
    const measure = () => {
      this.#line = line;
      enter(this.#rules, fields, "distance", line.distance);
      changed();
    };
    return button(t("foundry.tokenImport.measure", { feet: line.distance }), measure, {
      key: "measure",
    });
  }

  /**
   * Returns one group's line in the list.
   * @param {TokenGroup} group
   * @param {number} place
   */
  #row(group, place) {
    const { sheet, tokens } = group;
    const name = String(sheet.name);
    const problems = within(this.#review.problems, "combatant", place).map((p) => p.message);
    const assumed = this.#review.combatants[place]?.assumed.join(", ");
    const edit = () => this.#table.attempt(this.#edit(group));
    return h(
      "li",
      { "aria-label": name },
      h(
        "div",
        { class: "row" },
        h("b", {}, name),
        tokens.length > 1 && h("span", { class: "muted" }, `× ${tokens.length}`),
        Boolean(sheet.player) && h("span", { class: "badge good" }, String(sheet.player)),
        Boolean(sheet.hidden) && h("span", { class: "badge" }, t("foundry.tokenImport.hidden")),
        !sheet.attack && h("span", { class: "badge warn" }, t("foundry.tokenImport.unarmed")),
        button(t("foundry.tokenImport.edit"), edit, { key: "edit", class: "quiet" }),
      ),
      assumed && h("small", { class: "muted" }, t("foundry.tokenImport.assumed", { assumed })),
      problems.length > 0 && h("p", { class: "notice bad" }, problems.join(" ")),
    );
  }

  /**
   * Opens the editor of one group's sheet.
   * @param {TokenGroup} group
   */
  #edit(group) {
    /** @param {Keys} sheet */
    const send = async (sheet) => {
      await group.revise(sheet);
      this.#sender.forget();
      await this.review();
    };
    const title = String(group.sheet.name);
    return openSheet(this.#table, { title, entry: group.sheet, system: this.#system, send });
  }

  #submit() {
    this.#sender.send(async () => {
      await this.review();
      if (within(this.#review.problems, "combatant").length > 0) {
        throw new Refusal(t("foundry.tokenImport.unready"));
      }
      const present = this.#cast?.present() ?? [];
      // Some may have joined before an earlier try was refused.
      const fresh = this.#groups
        .flatMap((group) => group.entries)
        .filter((entry) => !present.some(({ link }) => link === entry.link));
      const entries = withUniqueNames(fresh, present);
      await seatOwners(entries);
      await (this.#cast?.add(entries) ?? this.#start(entries));
      this.#dialog.close();
    });
  }

  /**
   * Starts a fight with these combatants, and remembers its rules for the next.
   * @param {Keys[]} entries
   */
  async #start(entries) {
    const places = this.#rules.distance ? this.#line?.ahead : undefined;
    const combatant = entries.map((entry) => {
      const ahead = places?.get(entry.link);
      return ahead ? { ahead, ...entry } : entry;
    });
    const encounter = { ...this.#title, rules: this.#rules, combatant };
    await this.#table.session.ask("start_fight", { encounter });
    // The next fight is on another map.
    const { distance: _, ...lasting } = this.#rules;
    await savePrivate({ rules: lasting });
    this.#table.showTab("table");
  }
}

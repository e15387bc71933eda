/** A simulation's report as bars with whiskers. Under other rules, each bar has a twin. */

import { button, h } from "../dom.js";
import { percent, signedTenths, t } from "./text.js";

/** @import { Chance, Estimate, Report, Results, Watch } from "./types.js" */

/** @typedef {{ chance: Chance, parts: Record<string, number> }} Bar Its parts are in order. */
/** @typedef {{ name: string, side: number, bars: Bar[], change: Estimate | undefined }} Line */

const MOST_COLUMNS = 30;
const FATES = /** @type {const} */ (["dead", "dying", "bleeding"]);

/**
 * The charts of who wins, how long it takes and who dies.
 * @param {Report} report
 * @param {string} rival The title of the other rules.
 * @param {Watch} watch
 */
export function charts(report, rival, watch) {
  const versions = report.compared ? [report, report.compared] : [report];
  const unfinished = versions.reduce((sum, each) => sum + each.unfinished, 0);
  const fates = FATES.map((fate) => swatch(fate, t(`simulation.${fate}`)));
  const rules = [swatch("written", t("simulation.written")), swatch("compared", rival)];
  const outcome = h(
    "div",
    { class: "stack" },
    section(t("simulation.wins"), lines(winners(report, versions), watch)),
    section(t("simulation.length"), lengths(report, versions)),
    unfinished > 0 &&
      h("p", { class: "notice" }, t("simulation.unfinished", { count: unfinished })),
    h("small", { class: "muted" }, t("simulation.caveat")),
    report.compared && h("small", { class: "muted" }, t("simulation.caveatCompared")),
  );
  const deaths = [h("p", { class: "key" }, fates), lines(casualties(report, versions), watch)];
  return [
    report.compared && h("p", { key: "rules", class: "key" }, rules),
    h("div", { key: "charts", class: "charts" }, outcome, section(t("simulation.dies"), deaths)),
  ];
}

/**
 * @param {Report} report
 * @param {Results[]} versions
 * @returns {Line[]}
 */
function winners(report, versions) {
  const difference = report.compared?.difference;
  /** @param {(results: Results) => Chance | undefined} pick */
  const bars = (pick) =>
    versions
      .flatMap((each) => pick(each) ?? [])
      .map((chance) => ({ chance, parts: { won: chance.value } }));
  const sides = report.sides.map(({ name }, side) => ({
    name,
    side,
    bars: bars((each) => each.sides[side]?.wins),
    change: difference?.wins[name],
  }));
  const draws = bars((each) => each.draw);
  const draw = { name: t("simulation.draw"), side: -1, bars: draws, change: difference?.draw };
  return draws.some(({ chance }) => chance.count > 0) ? [...sides, draw] : sides;
}

/**
 * @param {Report} report
 * @param {Results[]} versions
 * @returns {Line[]}
 */
function casualties(report, versions) {
  return report.combatants.map(({ name, side }, place) => ({
    name,
    side: report.sides.findIndex((each) => each.name === side),
    bars: versions
      .flatMap((each) => each.combatants[place] ?? [])
      .map((fates) => ({
        chance: fates.dies,
        parts: Object.fromEntries(FATES.map((fate) => [fate, fates[fate] / report.runs])),
      })),
    change: report.compared?.difference.dies[name],
  }));
}

/**
 * @param {Line[]} all
 * @param {Watch} watch
 */
function lines(all, watch) {
  /** @param {Line} line */
  const item = ({ name, side, bars, change }) =>
    h(
      "li",
      { "aria-label": name, "data-side": side < 0 ? null : side % 4 },
      h("b", {}, name),
      bars.flatMap((each, version) => bar(name, each, version > 0, watch)),
      change && differenceNote("change", change, 100),
    );
  return h("ul", { class: "bars" }, all.map(item));
}

/**
 * @param {string} name
 * @param {Bar} drawn
 * @param {boolean} compared
 * @param {Watch} watch
 */
function bar(name, { chance, parts }, compared, watch) {
  const { value, low, high, example } = chance;
  const range = t("simulation.range", { low: percent(low), high: percent(high) });
  const title = t("simulation.interval", { range });
  const fills = Object.entries(parts).map(([part, share]) =>
    h("i", { class: part, vars: { share } }),
  );
  const props = { title, role: "img", "aria-label": title, vars: { low, high } };
  const offer = t("simulation.watchRun", { run: example ?? 0, name });
  return [
    h("span", { class: compared ? "gauge compared" : "gauge", ...props }, fills),
    h("span", { class: "share" }, percent(value)),
    example === null
      ? h("span")
      : button(t("simulation.watch"), () => watch(example, compared), {
          class: "quiet",
          title: offer,
          "aria-label": offer,
        }),
  ];
}

/**
 * @param {"change" | "longer"} phrase
 * @param {Estimate} estimate
 * @param {number} scale
 */
function differenceNote(phrase, { value, low, high }, scale) {
  const ends = { low: signedTenths(low * scale), high: signedTenths(high * scale) };
  const words = { change: signedTenths(value * scale), range: t("simulation.range", ends) };
  const isClear = low > 0 || high < 0;
  return h(
    "small",
    { class: isClear ? "change clear" : "change" },
    t(`simulation.${phrase}`, words),
  );
}

/**
 * A histogram, whose last column holds all the longer fights.
 * @param {Report} report
 * @param {Results[]} versions
 */
function lengths(report, versions) {
  const longest = Math.max(1, ...versions.map(({ rounds }) => rounds.longest));
  const last = Math.min(longest, MOST_COLUMNS);
  const columns = Array.from({ length: last }, () => versions.map(() => 0));
  for (const [version, { rounds }] of versions.entries()) {
    for (const [round, count] of Object.entries(rounds.counts)) {
      const column = columns[Math.max(1, Math.min(Number(round), last)) - 1] ?? [];
      column[version] = (column[version] ?? 0) + count / report.runs;
    }
  }
  const tallest = Math.max(...columns.flat());
  const drawn = columns.map((shares, place) => {
    const round = `${place + 1}${place + 1 === last && last < longest ? "+" : ""}`;
    const title = t("simulation.bar", { round, share: shares.map(percent).join(", ") });
    const isLabelled = last <= 12 || place === 0 || (place + 1) % 5 === 0;
    const fills = shares.map((share, version) =>
      h("i", { class: version ? "compared" : null, vars: { share: share / tallest } }),
    );
    return h("span", { title, "data-round": isLabelled ? round : null }, fills);
  });
  const means = versions.map(({ rounds: { mean, shortest, longest } }, version) => {
    const words = t("simulation.rounds", { mean: mean.value.toFixed(1), shortest, longest });
    const tone = version ? "compared" : "written";
    return h("p", {}, report.compared ? swatch(tone, words) : words);
  });
  return [
    h("div", { class: "histogram", "aria-hidden": true }, drawn),
    ...means,
    report.compared && differenceNote("longer", report.compared.difference.rounds, 1),
  ];
}

/**
 * @param {string} title
 * @param {Node | (Node | null)[]} content
 */
function section(title, content) {
  return h("section", { "aria-label": title }, h("h3", {}, title), content);
}

/**
 * @param {string} tone
 * @param {string} words
 */
function swatch(tone, words) {
  return h("span", { class: "swatch" }, h("i", { class: tone }), words);
}

/** The self-check's dialog, and its report. The report names no user, no address and no token. */

import { copyText } from "../../web/clipboard.js";
import { button, draw, h } from "../../web/dom.js";
import { t } from "../text.js";
import { Trials } from "./trials.js";

/** @import { Table } from "../../web/feature.js" */
/** @import { Finding } from "./trials.js" */

/** @param {Table} table */
export async function openSelfCheck(table) {
  const body = h("div", { class: "stack" });

  async function run() {
    draw(body, h("p", { role: "status" }, t("foundry.check.running")));
    const findings = await new Trials().run();
    const count = findings.filter(({ outcome }) => outcome === "FAILED").length;
    const untried = findings.some(({ outcome }) => outcome === "not tried");
    const passed = untried ? "foundry.check.partly" : "foundry.check.passed";
    const label = t("foundry.check.report");
    const report = h("textarea", { class: "report", readonly: true, "aria-label": label });
    report.value = reportOf(findings);
    body.replaceChildren(
      count > 0
        ? h("p", { class: "notice bad" }, t("foundry.check.failed", { count }))
        : h("p", { class: untried ? "notice" : "notice good" }, t(passed)),
      report,
      button(t("foundry.check.copy"), () => copyText(report.value, report)),
    );
  }

  draw(body, h("p", {}, t("foundry.check.help")), button(t("foundry.check.run"), run));
  table.openDialog(t("foundry.check.title"), body).classList.add("wide");
}

/** @param {Finding[]} findings */
function reportOf(findings) {
  const modules = game.modules.filter(({ active }) => active);
  return [
    `Foundry ${game.version}, ${game.system.id} ${game.system.version}`,
    `Modules: ${modules.map(({ id, version }) => `${id} ${version}`).join(", ")}`,
    `${navigator.userAgent}, over ${location.protocol}`,
    "",
    ...findings.map(({ outcome, name, why }) => `${outcome}: ${name}${why ? ` (${why})` : ""}`),
  ].join("\n");
}

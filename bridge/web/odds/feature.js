import { OddsPanel } from "./panel.js";
import { SimulationPanel } from "./simulation.js";
import { t } from "./text.js";

/** @import { Feature } from "../feature.js" */

/** @type {Feature} */
export const odds = {
  start(table) {
    table.addEventListener("critlog-form", ({ detail: { prompts, rows, aside } }) => {
      const panel = aside.querySelector("critlog-odds") ?? new OddsPanel(table.session);
      if (!(panel instanceof OddsPanel)) return;
      const [lead] = prompts;
      panel.show(lead ?? null, rows);
      if (!panel.isConnected) aside.append(panel);
    });
  },

  builderActions: (table, draft) => [
    {
      title: t("simulation.open"),
      run() {
        const panel = new SimulationPanel(table, draft());
        table.openDialog(t("simulation.title"), panel).classList.add("wide");
      },
    },
  ],
};

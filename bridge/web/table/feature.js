import { t } from "../text.js";
import { LiveTable } from "./live-table.js";

/** @import { Feature } from "../feature.js" */

/** @type {Feature} */
export const liveTable = {
  tabs: [
    {
      id: "table",
      get title() {
        return t("table.tab");
      },
      create: (table) => new LiveTable(table),
    },
  ],
};

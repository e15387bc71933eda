import { TablesTab } from "./tab.js";
import { t } from "./text.js";

/** @import { Feature } from "../feature.js" */

/** @type {Feature} */
export const tables = {
  tabs: [
    {
      id: "tables",
      get title() {
        return t("tables.tab");
      },
      create: (table) => new TablesTab(table),
    },
  ],
};

import { combatantSources } from "./sources.js";
import { CampaignTab } from "./tab.js";
import { t } from "./text.js";

/** @import { Feature } from "../feature.js" */

/** @type {Feature} */
export const campaign = {
  tabs: [
    {
      id: "campaign",
      get title() {
        return t("campaign.tab");
      },
      shown: (session) => session.seat?.role !== "spectator",
      create: (table) => new CampaignTab(table),
    },
  ],
  combatantSources,
};

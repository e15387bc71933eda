import { button } from "../dom.js";
import { t } from "../text.js";

const STORED = "critlog theme";

/**
 * Switches between light and dark. Until it is used, the device or the host page decides.
 * @param {HTMLElement} shell
 */
export function themeButton(shell) {
  const chosen = localStorage.getItem(STORED);
  if (chosen) shell.dataset.theme = chosen;
  const toggle = () => {
    const device = matchMedia("(prefers-color-scheme: dark)").matches ? "dark" : "light";
    shell.dataset.theme = (shell.dataset.theme ?? device) === "dark" ? "light" : "dark";
    localStorage.setItem(STORED, shell.dataset.theme);
  };
  return button("◐", toggle, { class: "icon", "aria-label": t("shell.theme") });
}

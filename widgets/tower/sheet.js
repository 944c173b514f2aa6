// One sheet at a time lies above the table: "setup", "seating" or "rules".

import { h } from "../core/dom.js";

/** @import {Child} from "../core/dom.js" */
/** @import {View} from "../core/widget.js" */

/** Whatever was typed in the last sheet goes with it. @param {View} view @param {string | null} sheet */
export function openSheet(view, sheet) {
  view.redraw({ sheet, form: {}, typed: null, replacing: null });
  const shown = /** @type {HTMLElement | null} */ (view.root.querySelector(".ig-sheet"));
  shown?.focus({ preventScroll: true });
  (shown ?? view.root.querySelector(".ig-at-table"))?.scrollIntoView({ block: "nearest" });
}

/** @param {string} title @param {...Child} children */
export function sheetView(title, ...children) {
  const props = { role: "group", "aria-label": title, tabindex: -1 };
  return h("div.ig-sheet.ig-stack", props, h("strong.ig-sheet-title", {}, title), children);
}

// OverhangBuilder.

import { button, checkbox, row, select, statusLine } from "../core/controls.js";
import { h } from "../core/dom.js";
import { resultView } from "../core/result.js";
import { defineWidget } from "../core/widget.js";
import { scene } from "./scene.js";

/** @import {View} from "../core/widget.js" */
/** @import {Block} from "./scene.js" */

const SIGNS = { stands: "✓", "knife-edge": "⚠\uFE0E", falls: "✗" };

/** @param {View} view @param {Block} block @param {boolean} forward */
function nudgeButton({ t, send, redraw }, { number, notch, low, high }, forward) {
  const title = t(forward ? "overhang.slide_right" : "overhang.slide_left", { number });
  const nudge = () => {
    send("nudge", { block: number, forward });
    redraw({ chosen: number });
  };
  const disabled = forward ? notch >= high : notch <= low;
  return button(null, nudge, { icon: forward ? "→" : "←", title, disabled });
}

/** @param {View} view @param {Block} block */
function blockRow(view, block) {
  const stepper = [nudgeButton(view, block, false), h("b", {}, block.step), nudgeButton(view, block, true)];
  const sign = h("span", { "aria-hidden": true }, `${SIGNS[block.verdict]} `);
  return h(
    "tr",
    { class: { "ig-chosen": block.number === view.local.chosen } },
    h("th", { scope: "row" }, h("span.ig-chip", { style: `background: ${block.colour}` }, block.number)),
    h("td", {}, h("div.ig-nudges", {}, stepper)),
    view.state.centres && h("td.ig-room", { "data-verdict": block.verdict }, sign, block.room),
  );
}

/** @param {View} view */
function blockTable(view) {
  const { state, t } = view;
  const headings = ["block", "step", ...(state.centres ? ["room"] : [])];
  const head = headings.map((name) => h("th", { scope: "col" }, t(`overhang.${name}_heading`)));
  const rows = state.blocks.map((/** @type {Block} */ block) => blockRow(view, block));
  return h("table", {}, h("thead", {}, h("tr", {}, head)), h("tbody", {}, rows));
}

/** @param {View} view */
function legend({ t }) {
  const entries = Object.entries(SIGNS).map(([verdict, sign]) =>
    h("span", {}, h("b.ig-room", { "data-verdict": verdict }, sign), " ", t(`overhang.key_${verdict}`)),
  );
  return h("p.ig-note.ig-signs", {}, entries);
}

/** @param {View} view */
function settings({ state, t, send }) {
  /** @type {[number, string][]} */
  const counts = Array.from({ length: state.maxBlocks }, (_, index) => [index + 1, String(index + 1)]);
  const notches = state.notchChoices.map((/** @type {number} */ count) => [count, `1/${count}`]);
  return h(
    "div.ig-row.ig-settings",
    {},
    select(t("overhang.blocks"), state.blocks.length, counts, (count) => send("start", { blocks: +count })),
    select(t("overhang.notch"), state.notches, notches, (count) => send("notches", { notches: +count })),
    button(t("overhang.again"), () => send("start", { blocks: state.blocks.length })),
  );
}

/** @param {View} view */
function draw(view) {
  const { state, local, t, send } = view;
  local.chosen = Math.min(local.chosen ?? 1, state.blocks.length);
  return [
    h(
      "div.ig-split",
      {},
      h(
        "div.ig-stack",
        {},
        scene(view),
        state.atLimit
          ? resultView({ headline: t("overhang.well_done"), reason: state.status, won: true })
          : statusLine(state.status, { tone: state.tone }),
      ),
      h(
        "div.ig-stack",
        {},
        blockTable(view),
        h("p.ig-best", {}, t("overhang.record", { overhang: state.record })),
        state.centres && legend(view),
        settings(view),
        row(checkbox(t("overhang.centres"), state.centres, (shown) => send("centres", { shown }))),
      ),
    ),
    h("p.ig-note", {}, t("overhang.help"), state.centres && ` ${t("overhang.key")}`),
  ];
}

export default defineWidget("overhang", draw, {
  keys({ local, root, send }, { key }) {
    if (key === "ArrowLeft" || key === "ArrowRight") {
      send("nudge", { block: local.chosen, forward: key === "ArrowRight" });
    } else if (key === "ArrowUp" || key === "ArrowDown") {
      const next = root.querySelector(`[data-block="${local.chosen + (key === "ArrowUp" ? -1 : 1)}"]`);
      /** @type {SVGElement | null} */ (next)?.focus();
    }
    return key.startsWith("Arrow");
  },
});

// TowerBuilder.

import { button, checkbox, statusLine } from "../core/controls.js";
import { h } from "../core/dom.js";
import { resumeOffer, savePanel } from "../core/saving.js";
import { defineWidget } from "../core/widget.js";
import { followHand } from "./ghost.js";
import { keysView, onKey } from "./keys.js";
import { playersView } from "./players.js";
import { listenToPointer } from "./pointer.js";
import { setupView } from "./setup.js";
import { Stage } from "./stage.js";
import { padView, stageView } from "./table.js";
import { hasWebGL } from "./three.js";
import { focusStage, handView, solutionsView, trayView } from "./tray.js";

/** @import {View} from "../core/widget.js" */

/** @param {View} view */
function toolbar(view) {
  const { state, local, t, send } = view;
  const hint = () => {
    send("hint");
    focusStage(view);
  };
  const hintLabel = !state.storeys
    ? "widget.hint"
    : state.canShow
      ? "tower.show_a_piece"
      : "tower.can_it_be_finished";
  return h(
    "div.ig-row.ig-tower-bar",
    {},
    h("span.ig-title", {}, h("strong", {}, "ACTOP"), " ", state.title),
    button(t("widget.undo"), () => send("undo"), { icon: "↶", disabled: !state.canUndo }),
    button(t("widget.redo"), () => send("redo"), { icon: "↷", disabled: !state.canRedo }),
    state.help && button(t(hintLabel), hint, { disabled: !state.canHint }),
    button(t("widget.new_game"), () => view.redraw({ form: local.form ? null : {} }), {
      pressed: Boolean(local.form),
    }),
  );
}

/** @param {View} view */
function options(view) {
  const { state, local, t, send } = view;
  const views = ["3d", "exploded", "storeys"].map((name) =>
    button(t(`tower.view_${name}`), () => view.redraw({ view: name, no3d: false }), {
      pressed: name === (local.flat ? "storeys" : local.view),
    }),
  );
  const overlays = ["centres", "faces", "forces"].map((name) =>
    checkbox(t(`tower.${name}`), state.overlays?.includes(name), (shown) => {
      const others = state.overlays.filter((/** @type {string} */ other) => other !== name);
      send("overlays", { names: shown ? [...others, name] : others });
    }),
  );
  return h(
    "div.ig-row.ig-view-options",
    {},
    hasWebGL() && h("div.ig-row", { role: "group", "aria-label": t("tower.view") }, views),
    checkbox(t("tower.help"), state.help, (shown) => send("help", { shown })),
    state.overlays && overlays,
  );
}

/** If the focused button goes away, the keys go on at the tower. @param {View} view */
function keepFocus(view) {
  const focused = document.activeElement;
  if (view.root.contains(focused)) queueMicrotask(() => focused?.isConnected || focusStage(view));
}

/** @param {View} view */
function draw(view) {
  const { state, local, t } = view;
  local.view ??= state.view;
  local.flat = local.no3d || local.view === "storeys";
  followHand(view);
  keepFocus(view);
  const busy = state.thinking.includes("reply") || state.thinking.includes("hint");
  const tone = state.phase !== "over" ? null : state.fall ? "bad" : "end";
  return [
    resumeOffer(view),
    toolbar(view),
    setupView(view),
    playersView(view),
    statusLine([h("span.ig-unseen", {}, `${state.lastTurn} `), state.status], { busy, tone }),
    h(
      "div.ig-split",
      {},
      h("div.ig-stack", {}, stageView(view), padView(view)),
      h("div.ig-stack.ig-side", {}, trayView(view), handView(view), solutionsView(view)),
    ),
    local.no3d && h("p.ig-note", {}, t("tower.no_3d")),
    options(view),
    h("div.ig-row.ig-panels", {}, keysView(view), savePanel(view)),
  ];
}

/** @param {View} view */
function start(view) {
  view.local.no3d = !hasWebGL();
  view.local.stage = new Stage(view);
  listenToPointer(view, view.local.stage);
  view.signal.addEventListener("abort", () => clearTimeout(view.local.asking));
}

export default defineWidget("tower", draw, { keys: onKey, start });

// SynapseBoard.

import { button, checkbox, row, select, statusLine } from "../core/controls.js";
import { h } from "../core/dom.js";
import { resumeOffer, savePanel } from "../core/saving.js";
import { defineWidget } from "../core/widget.js";
import { boardView } from "./board.js";
import { moveListView } from "./move_list.js";
import { newGame, setupPanel } from "./setup.js";
import { stashesView } from "./stashes.js";

/** @import {View} from "../core/widget.js" */

/** @type {Record<string, string>} */
const SHORTCUTS = { u: "undo", r: "redo", h: "hint" };

/** @param {View} view */
function controls(view) {
  const { state, t, send } = view;
  return [
    row(
      button(t("widget.undo"), () => send("undo"), { icon: "↶", disabled: !state.canUndo }),
      button(t("widget.redo"), () => send("redo"), { icon: "↷", disabled: !state.canRedo }),
      state.hints && button(t("widget.hint"), () => send("hint"), { disabled: !state.board.playable }),
      button(t("widget.new_game"), () => newGame(view), { primary: state.board.over }),
      state.waiting && button(t("play.let_it_play"), () => send("reply"), { primary: true }),
    ),
    select(t("play.opponent"), state.opponent, state.opponents, (choice) => send("opponent", { choice })),
    state.hints &&
      checkbox(t("play.show_values"), state.showValues, (shown) => send("show_values", { shown })),
    state.showValues && h("p.ig-note", {}, t("play.legend")),
  ];
}

/** @param {View} view */
function draw(view) {
  const { state, t } = view;
  const { board } = state;
  const status = board.forced || !board.playable ? state.status : `${state.status} ${t("play.how_to_open")}`;
  return [
    resumeOffer(view),
    h(
      "div.ig-split",
      {},
      h(
        "div.ig-stack",
        {},
        boardView(view, board),
        statusLine(status, { busy: state.thinking.length > 0, tone: board.over ? "end" : null }),
        h("p.ig-note.ig-keys", {}, t("play.keys")),
      ),
      h(
        "div.ig-stack",
        {},
        stashesView(view, board),
        controls(view),
        moveListView(view, state.moves),
        setupPanel(view),
        savePanel(view),
      ),
    ),
  ];
}

export default defineWidget("synapse", draw, {
  keys(view, event) {
    const command = SHORTCUTS[event.key.toLowerCase()];
    if (command) view.send(command);
    return Boolean(command);
  },
});

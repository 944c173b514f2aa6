// PuzzleBoard.

import { button, row, select, statusLine } from "../core/controls.js";
import { h } from "../core/dom.js";
import { resumeOffer, savePanel } from "../core/saving.js";
import { defineWidget } from "../core/widget.js";
import { boardView } from "./board.js";
import { stashesView } from "./stashes.js";

/** @import {View} from "../core/widget.js" */

/** @type {Record<string, string>} */
const STARS = { easy: "★☆☆", medium: "★★☆", hard: "★★★" };

/** @param {View} view */
function next({ state: { series }, send }, changes = {}) {
  if (series) send("next", { moves: series.moves, difficulty: series.difficulty, ...changes });
}

/** @param {View} view */
function seriesBar(view) {
  const { t } = view;
  const { series, tone } = view.state;
  const grades = ["", ...series.difficulties].map(
    (name) => /** @type {[string, string]} */ ([name, t(`puzzle.${name || "any"}`)]),
  );
  return h(
    "div.ig-toolbar",
    {},
    select(t("puzzle.win_in"), series.moves, series.lengths, (moves) => next(view, { moves: Number(moves) })),
    select(t("puzzle.difficulty"), series.difficulty, grades, (difficulty) => next(view, { difficulty })),
    button(t("puzzle.next"), () => next(view), { icon: "→", primary: tone === "good" }),
    h("span.ig-tally", {}, t("puzzle.score", { count: series.solved })),
  );
}

/** @param {View} view */
function actions({ state, t, send }) {
  const { stage, board, hints, tone } = state;
  return row(
    button(t("widget.try_again"), () => send("try_again"), {
      icon: "↺",
      disabled: stage === "starting",
      primary: tone === "bad" || stage === "shown",
    }),
    hints && button(t("widget.hint"), () => send("hint"), { disabled: !board.playable || tone === "bad" }),
    stage === "gone_wrong"
      ? button(t("puzzle.play_out"), () => send("play_out"))
      : hints && button(t("puzzle.show_solution"), () => send("show_solution")),
  );
}

/** @param {View} view */
function draw(view) {
  const { state, t } = view;
  const { board, series, difficulty, played } = state;
  return [
    resumeOffer(view),
    series && seriesBar(view),
    h(
      "div.ig-split",
      {},
      h(
        "div.ig-stack",
        {},
        boardView(view, board),
        statusLine(state.status, { busy: state.thinking.length > 0, tone: board.over ? "end" : null }),
      ),
      h(
        "div.ig-stack",
        {},
        h(
          "div.ig-card",
          { "aria-live": "polite", "data-tone": state.tone },
          h("strong", {}, state.title),
          h("p.ig-comment", {}, state.comment),
          h(
            "p.ig-note",
            {},
            h("span", { "aria-hidden": true }, `${STARS[difficulty]} `),
            `${t(`puzzle.${difficulty}`)}. ${state.odds}`,
          ),
        ),
        actions(view),
        stashesView(view, board),
        played.length > 0 && h("p.ig-note", {}, t("puzzle.line", { moves: played.join(", ") })),
        savePanel(view),
      ),
    ),
  ];
}

export default defineWidget("puzzle", draw, {
  keys(view, event) {
    const key = event.key.toLowerCase();
    if (key === "n") next(view);
    else if (key === "h" || key === "r") view.send(key === "h" ? "hint" : "try_again");
    else return false;
    return true;
  },
});

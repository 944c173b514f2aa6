// NimTable.

import { button, row, statusLine } from "../core/controls.js";
import { guestView } from "../core/guest.js";
import { resultView } from "../core/result.js";
import { defineWidget } from "../core/widget.js";
import review from "../search/review.js";
import { heapsView } from "./heaps.js";

/** @import {View} from "../core/widget.js" */

/** @param {View} view */
function draw(view) {
  const { state, t, send } = view;
  const { result, started } = state;
  const guest = guestView(view, review);
  if (guest) return [row(button(t("nim.back"), () => send("close_guest"), { icon: "←" })), guest];
  const undo = button(t("widget.undo"), () => send("undo"), { icon: "↶", disabled: !started });
  const again = button(t("widget.new_game"), () => send("restart"), {
    disabled: !started,
    primary: result?.won,
  });
  return [
    heapsView(view, state.board),
    result
      ? resultView(
          result,
          again,
          button(t("nim.review"), () => send("review"), { primary: !result.won }),
          undo,
        )
      : [statusLine(state.status, { busy: state.thinking.length > 0 }), row(undo, again)],
  ];
}

export default defineWidget("nim", draw);

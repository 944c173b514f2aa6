import { button, field, row, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { withItem } from "../core/lists.js";

/** @import {View} from "../core/widget.js" */

const SIDES = [2, 3, 4, 5, 6, 7, 8];
const OTHER_BOARDS = SIDES.flatMap((columns) => SIDES.map((rows) => `${columns}x${rows}`)).filter(
  (board) => board !== "6x5" && board !== "8x8",
);

/** @param {View} view starts a game with whatever the setup panel shows */
export function newGame(view) {
  view.send("new_game", { ...view.state.setup, ...view.local.setup });
  view.redraw({ setup: {} });
}

/** @param {View} view */
export function setupPanel(view) {
  const { t, state, local } = view;
  const setup = { ...state.setup, ...local.setup };
  const change = (/** @type {object} */ changes) => view.redraw({ setup: { ...local.setup, ...changes } });
  const pair = (/** @type {string} */ value, text = value) => /** @type {[string, string]} */ ([value, text]);
  const stashText = [...new Set(setup.stash)].length === 1 ? String(setup.stash[0]) : setup.stash.join("/");
  const stashes = new Set([...Array.from({ length: state.mostStash }, (_, n) => String(n + 1)), stashText]);
  const nameField = (/** @type {string} */ label, /** @type {number} */ index) => {
    const oninput = (/** @type {Event} */ event) =>
      change({ names: withItem(setup.names, index, /** @type {HTMLInputElement} */ (event.target).value) });
    return field(
      label,
      h("input", { type: "text", size: 8, maxlength: 60, value: setup.names[index], oninput }),
    );
  };
  const boards = [
    pair("6x5", t("play.standard")),
    pair("8x8", t("play.chessboard")),
    ...OTHER_BOARDS.map((b) => pair(b)),
  ];
  const sides = ["green", "red", "draw"].map((side) => pair(side, t(`play.${side}`)));
  const setStash = (/** @type {string} */ text) => change({ stash: Array(3).fill(Number(text)) });
  return h(
    "details.ig-panel",
    {},
    h("summary", {}, t("play.setup")),
    row(
      select(t("play.board"), setup.board, boards, (board) => change({ board })),
      select(
        t("play.stash"),
        stashText,
        [...stashes].map((count) => pair(count)),
        setStash,
      ),
      select(t("play.play_as"), setup.play_as, sides, (side) => change({ play_as: side })),
    ),
    row(
      nameField(t("play.your_name"), 0),
      state.opponent === "nobody" && nameField(t("play.friend_name"), 1),
    ),
    row(button(t("play.begin"), () => newGame(view), { primary: true })),
  );
}

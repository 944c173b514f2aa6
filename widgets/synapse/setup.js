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

/** The opponent and the names, which apply at once. @param {View} view */
export function playersPanel(view) {
  const { t, state, local, send } = view;
  // Python tidies a name, which would take away the space that has just been typed.
  const names = local.typedNames ?? state.setup.names;
  const nameField = (/** @type {number} */ index, /** @type {string} */ label) => {
    const oninput = (/** @type {Event} */ event) => {
      local.typedNames = withItem(names, index, /** @type {HTMLInputElement} */ (event.target).value);
      send("names", { names: local.typedNames });
      view.redraw();
    };
    const onblur = () => (local.typedNames = null);
    const props = { type: "text", size: 8, maxlength: 60, value: names[index], oninput, onblur };
    return field(label, h("input", props));
  };
  const byColour = state.board.players.map(
    (/** @type {{colour: string}} */ player, /** @type {number} */ at) =>
      nameField(at + 1 === state.side ? 0 : 1, t("play.name_of", player)),
  );
  return row(
    select(t("play.opponent"), state.opponent, state.opponents, (choice) => send("opponent", { choice })),
    state.opponent === "nobody" ? row(byColour) : nameField(0, t("play.your_name")),
  );
}

/** For a file that does not say. Meanwhile no computer moves. @param {View} view */
export function whoPlays({ t, state, send }) {
  const sides = ["green", "red"].map((side, at) => {
    const { name, colour } = state.board.players[at];
    const label = t("play.against_computer", { player: name || colour });
    return button(label, () => send("who_plays", { play_as: side }));
  });
  return h(
    "div.ig-notice.ig-asking",
    { role: "alert" },
    h("strong", {}, t("play.who_plays")),
    button(t("play.two_people"), () => send("who_plays", { play_as: null })),
    sides,
  );
}

/** @param {View} view */
export function setupPanel(view) {
  const { t, state, local } = view;
  const setup = { ...state.setup, ...local.setup };
  const change = (/** @type {object} */ changes) => view.redraw({ setup: { ...local.setup, ...changes } });
  const pair = (/** @type {string} */ value, text = value) => /** @type {[string, string]} */ ([value, text]);
  const stashText = [...new Set(setup.stash)].length === 1 ? String(setup.stash[0]) : setup.stash.join("/");
  const stashes = new Set([...Array.from({ length: state.mostStash }, (_, n) => String(n + 1)), stashText]);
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
    h(
      "div.ig-once",
      {},
      button(t("play.begin"), () => newGame(view), { primary: true }),
    ),
  );
}

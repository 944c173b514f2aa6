import { h } from "../core/dom.js";
import { sprite } from "./board.js";

/** @import {View} from "../core/widget.js" */
/** @import {Board} from "./board.js" */

/**
 * Both players' cards: who they are, what they have left, and whose turn it is.
 * @param {View} view
 * @param {Board} board
 */
export function stashesView({ t, local }, board) {
  const cards = board.players.map(({ colour, name, stash }, index) => {
    const player = index + 1;
    const active = player === (board.over ? board.winner : board.toMove);
    const piles = stash.map((count, at) => {
      const size = at + 1;
      const props = {
        role: "img",
        "aria-label": t("board.stash_count", { size, count }),
        class: { "ig-spent": count === 0, "ig-in-hand": active && local.hand?.size === size },
      };
      return h("span.ig-pile", props, sprite(board, player, size), `×${count}`);
    });
    return h(
      "div.ig-player",
      { role: "group", "aria-label": colour, class: { "ig-active": active }, "data-player": player },
      h(
        "div.ig-who",
        {},
        h("strong", {}, colour),
        h("span.ig-name", { title: name }, name),
        active && h("span.ig-turn", {}, board.over ? `★ ${t("board.winner")}` : t("board.to_move")),
      ),
      h("div.ig-piles", {}, piles),
    );
  });
  return h("div.ig-stashes", {}, cards, board.variant && h("p.ig-note", {}, board.variant));
}

// The games that have a board of their own, by the "kind" that their View gives it.

import { heapsView } from "./nim/heaps.js";
import { boardView, stuckView } from "./synapse/board.js";
import { stashesView } from "./synapse/stashes.js";

/** @import {Child} from "./core/dom.js" */
/** @import {View} from "./core/widget.js" */
/** @typedef {(view: View, board: any) => Child} Part */

/** @type {Record<string, {board: Part, players?: Part, why?: Part}>} */
export const BOARDS = {
  synapse: { board: boardView, players: stashesView, why: (_, board) => stuckView(board) },
  nim: { board: heapsView },
};

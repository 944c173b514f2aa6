// The games that have a board of their own, by the "kind" that their View gives it.

import { boardView } from "./synapse/board.js";
import { stashesView } from "./synapse/stashes.js";

/** @import {Child} from "./core/dom.js" */
/** @import {View} from "./core/widget.js" */
/** @typedef {(view: View, board: any) => Child} Part */

/** @type {Record<string, {board: Part, players: Part}>} */
export const BOARDS = { synapse: { board: boardView, players: stashesView } };

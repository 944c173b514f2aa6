import { h } from "../core/dom.js";

/**
 * A kept game's small picture, from `small_picture` in icegames/draw/synapse/board_state.py.
 * @param {{width: number, height: number, pyramids: number[][]}} picture
 */
export function smallPicture({ width, height, pyramids }) {
  if (!Array.isArray(pyramids) || !pyramids.every(Array.isArray)) return null;
  const shapes = pyramids.map(([column, row, size, angle], number) =>
    h("polygon", {
      points: "0,-1 0.8,1 -0.8,1",
      transform: `translate(${column + 0.5} ${height - row - 0.5}) rotate(${angle}) scale(${0.26 + 0.07 * size})`,
      "data-player": (number % 2) + 1,
    }),
  );
  return h(
    "svg.ig-small-board",
    { viewBox: `0 0 ${width} ${height}` },
    h("rect", { width, height, rx: 0.3 }),
    shapes,
  );
}

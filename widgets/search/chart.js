// Who was winning after each move. The result has only three levels, so the chart has three lanes.

import { h } from "../core/dom.js";

/** @import {View} from "../core/widget.js" */
/** @typedef {{verdict: string | null, words: string}} Point `verdict` is the first player's */

/** @type {Record<string, number>} */
const HEIGHTS = { win: 20, draw: 50, unknown: 50, loss: 80 };
const MOST_TICKS = 8;

/** @param {Point[]} points the line breaks wherever nothing is proved */
function linePath(points) {
  const proved = points.map(({ verdict }) => verdict !== null && verdict !== "unknown");
  return points
    .map(({ verdict }, at) =>
      proved[at] ? `${proved[at - 1] ? "L" : "M"}${at + 0.5} ${HEIGHTS[verdict ?? ""]}` : "",
    )
    .join("");
}

/** @param {View} view */
export function chartView({ state, t, send }) {
  /** @type {Point[]} */
  const points = state.points;

  const tick = [1, 2, 5, 10, 20, 50].find((step) => points.length / step <= MOST_TICKS) ?? 100;
  const middle = ["draw", "unknown"].filter((verdict) => points.some((point) => point.verdict === verdict));
  const columns = points.map(({ verdict, words }, moves) =>
    h(
      "div.ig-moment",
      {
        title: words,
        "data-moves": moves,
        "data-standing": verdict ?? "pending",
        class: { "ig-now": moves === state.at },
        onclick: () => send("go", { moves }),
      },
      h("span.ig-dot", { style: `top: ${HEIGHTS[verdict ?? "unknown"]}%` }, verdict === "unknown" && "?"),
      h("span.ig-tick", {}, moves % tick === 0 && moves),
    ),
  );
  // A mistake is a move, so its mark sits between two positions. It leads to the one where the choice was.
  const marks = state.mistakes.map((/** @type {{number: number, title: string}} */ { number, title }) => {
    const [from, to] = [number - 1, number].map((at) => HEIGHTS[points[at].verdict ?? "unknown"]);
    const style = `left: ${(100 * number) / points.length}%; top: ${(from + to) / 2}%`;
    return h("span.ig-blame", { title, style, onclick: () => send("go", { moves: number - 1 }) }, "!");
  });
  const slider = {
    role: "slider",
    tabindex: 0,
    "aria-label": t("review.chart"),
    "aria-valuemin": 0,
    "aria-valuemax": points.length - 1,
    "aria-valuenow": state.at,
    "aria-valuetext": points[state.at].words,
    // A finger is wider than a move, so it may slide along.
    onpointermove(/** @type {PointerEvent} */ { buttons, clientX, currentTarget, pointerType }) {
      if (!buttons || pointerType === "mouse") return;
      const { left, width } = /** @type {Element} */ (currentTarget).getBoundingClientRect();
      const moves = Math.floor(((clientX - left) / width) * points.length);
      if (moves !== state.at) send("go", { moves });
    },
  };
  return h(
    "div.ig-chart",
    {},
    h(
      "div.ig-chart-title",
      {},
      h("strong", {}, t("review.chart")),
      marks.length > 0 && h("span.ig-note", {}, h("span.ig-blame", {}, "!"), " ", t("review.key_mistake")),
    ),
    h(
      "div.ig-lanes",
      {},
      h("span", {}, state.players[0]),
      h("span.ig-note", {}, middle.map((verdict) => t(`review.lane_${verdict}`)).join(", ")),
      h("span", {}, state.players[1]),
    ),
    h(
      "div.ig-plot",
      slider,
      h(
        "svg",
        { viewBox: `0 0 ${points.length} 100`, preserveAspectRatio: "none" },
        h("path", { d: linePath(points) }),
      ),
      columns,
      marks,
    ),
  );
}

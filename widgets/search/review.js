// GameReview.

import { button, row, statusLine } from "../core/controls.js";
import { h } from "../core/dom.js";
import { savePanel } from "../core/saving.js";
import { defineWidget } from "../core/widget.js";
import { chartView } from "./chart.js";
import { playersView, positionView } from "./position.js";

/** @import {View} from "../core/widget.js" */
/** @typedef {{number: number, title: string, text: string}} Mistake */

/** @param {View} view */
function mistakeList({ state, t, send, local }) {
  const items = state.mistakes.map((/** @type {Mistake} */ { number, title, text }) =>
    h(
      "button.ig-mistake",
      {
        type: "button",
        "aria-current": state.at === number - 1,
        onclick: () => send("go", { moves: number - 1 }),
      },
      h("strong", {}, title),
      h("span", {}, text),
    ),
  );
  const follow = (/** @type {HTMLElement} */ list) => {
    const item = /** @type {HTMLElement | null} */ (list.querySelector('[aria-current="true"]'));
    if (item && local.listed !== state.at && !list.matches(":hover")) list.scrollTop = item.offsetTop - 30;
    local.listed = state.at;
  };
  return (
    items.length > 0 &&
    h("div.ig-mistakes", { role: "group", "aria-label": t("review.mistakes"), after: follow }, items)
  );
}

/** @param {View} view */
function reviewing(view) {
  const { state, t, send } = view;
  const { at, points } = state;
  return [
    row(
      button(t("widget.back"), () => send("advance", { by: -1 }), { icon: "←", disabled: at === 0 }),
      button(t("widget.next"), () => send("advance", { by: 1 }), {
        icon: "→",
        disabled: at === points.length - 1,
      }),
      button(t("review.retry"), () => send("retry", { moves: at }), { primary: true, disabled: state.over }),
    ),
    h(
      "div.ig-card.ig-summary",
      { "aria-live": state.thinking.length ? "off" : "polite" },
      state.summary,
      state.canThinkLonger && row(button(t("review.think_longer"), () => send("think_longer"))),
    ),
    mistakeList(view),
  ];
}

/** @param {View} view */
function retrying({ state: { at, retry }, t, send }) {
  return [
    row(
      button(t("widget.try_again"), () => send("retry", { moves: at }), {
        icon: "↺",
        primary: retry.tone === "bad",
      }),
      null,
      button(t("review.back_to_review"), () => send("go", { moves: at })),
    ),
    h(
      "div.ig-card",
      { "aria-live": "polite", "data-tone": retry.tone },
      h("strong", {}, t("review.retry_title", { number: at + 1 })),
      h("p.ig-comment", {}, retry.text),
    ),
    null,
  ];
}

/** @param {View} view */
function draw(view) {
  const { state, t } = view;
  const { position, retry } = state;
  return [
    chartView(view),
    h(
      "div.ig-split",
      {},
      h(
        "div.ig-stack",
        {},
        positionView(view, position, { players: false }),
        statusLine(state.status, { busy: state.thinking.length > 0 }),
        !retry && !state.over && h("p.ig-note", {}, t("review.marks")),
      ),
      h(
        "div.ig-stack",
        {},
        retry ? retrying(view) : reviewing(view),
        playersView(view, position),
        state.hasRecord && savePanel(view),
      ),
    ),
  ];
}

export default defineWidget("review", draw, {
  keys({ state, send }, { key }) {
    if (state.retry) return false;
    if (key === "ArrowLeft" || key === "ArrowRight") send("advance", { by: key === "ArrowLeft" ? -1 : 1 });
    else if (key === "Home" || key === "End")
      send("go", { moves: key === "Home" ? 0 : state.points.length - 1 });
    else return false;
    return true;
  },
});

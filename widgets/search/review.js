// GameReview.

import { button, row, statusLine } from "../core/controls.js";
import { h } from "../core/dom.js";
import { lastOf } from "../core/lists.js";
import { resultView } from "../core/result.js";
import { savePanel } from "../core/saving.js";
import { defineWidget } from "../core/widget.js";
import { chartView } from "./chart.js";
import { marksLegend, playersView, positionView, whyView } from "./position.js";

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
function verdict({ state: { headline, comment, tone, thinking } }) {
  return statusLine([h("strong", {}, headline), " ", comment], { busy: thinking.length > 0, tone });
}

/** A retry where there is something to find; elsewhere, the way to the next mistake or the last. @param {View} view */
function mainButton({ state: { at, canRetry, mistakes }, t, send }) {
  if (canRetry) return button(t("review.retry"), () => send("retry", { moves: at }), { primary: true });
  const mistake = mistakes.find((/** @type {Mistake} */ { number }) => number > at) ?? lastOf(mistakes);
  const show = () => send("go", { moves: mistake.number - 1 });
  return mistake && button(t("review.show_mistake"), show, { primary: true });
}

/** @param {View} view */
function reviewing(view) {
  const { state, t, send } = view;
  const atEnd = state.at === state.points.length - 1;
  return [
    verdict(view),
    h(
      "div.ig-row.ig-even",
      {},
      button(t("widget.back"), () => send("advance", { by: -1 }), { icon: "‹", disabled: state.at === 0 }),
      button([t("widget.next"), h("span", { "aria-hidden": true }, "›")], () => send("advance", { by: 1 }), {
        disabled: atEnd,
      }),
      mainButton(view),
    ),
    marksLegend(view, state.position),
    playersView(view, state.position),
    !atEnd && h("p.ig-note", {}, state.summary),
    state.canThinkLonger && row(button(t("review.think_longer"), () => send("think_longer"))),
    mistakeList(view),
  ];
}

/** @param {View} view */
function retrying(view) {
  const { t, send } = view;
  const { at, retry, tone, over, headline, comment, position } = view.state;
  const won = tone === "good";
  const undo = button(t("widget.undo"), () => send("undo"), {
    icon: "↶",
    disabled: !retry.canUndo,
    primary: tone === "bad",
  });
  const back = button(t("review.back_to_review"), () => send("go", { moves: at }), { primary: over && won });
  const hint = button(t("widget.hint"), () => send("hint"), { disabled: !retry.canHint });
  return [
    over
      ? resultView({ headline, reason: whyView(view, position) || comment, won }, undo, back)
      : verdict(view),
    !over && h("div.ig-row.ig-even", {}, undo, hint, back),
    playersView(view, position),
  ];
}

/** @param {View} view */
function draw(view) {
  const { state } = view;
  return [
    !state.retry && chartView(view),
    h(
      "div.ig-split.ig-fitted",
      {},
      h("div.ig-stack", {}, positionView(view, state.position)),
      h(
        "div.ig-stack",
        {},
        state.retry ? retrying(view) : reviewing(view),
        state.hasRecord && savePanel(view),
      ),
    ),
  ];
}

export default defineWidget("review", draw, {
  keys({ state, send }, { key }) {
    if (state.retry) {
      const command = { h: "hint", u: "undo" }[key.toLowerCase()];
      if (command) send(command);
      return Boolean(command);
    }
    if (key === "ArrowLeft" || key === "ArrowRight") send("advance", { by: key === "ArrowLeft" ? -1 : 1 });
    else if (key === "Home" || key === "End")
      send("go", { moves: key === "Home" ? 0 : state.points.length - 1 });
    else return false;
    return true;
  },
});

// NimTable.

import { button, row, statusLine } from "../core/controls.js";
import { h } from "../core/dom.js";
import { defineWidget } from "../core/widget.js";

/** @import {View} from "../core/widget.js" */

/**
 * A click takes that match and all those to its right.
 * @param {View} view
 * @param {{takes: string[], justTaken: number}} heap
 * @param {number} index
 */
function heapView({ state, send, root }, { takes, justTaken }, index) {
  const matches = takes.map((label, left) =>
    h("button.ig-match", {
      type: "button",
      "aria-label": label,
      "aria-disabled": !state.playable || null,
      onclick: () => {
        if (!state.playable) return;
        // This button is about to go, and the keyboard's focus must not go with it.
        /** @type {HTMLElement | null} */ (root.querySelector(".ig-heaps"))?.focus({ preventScroll: true });
        send("take", { heap: index, amount: takes.length - left });
      },
    }),
  );
  const ghosts = Array.from({ length: justTaken }, () => h("span.ig-match.ig-taken"));
  return h("div.ig-heap", {}, h("strong", {}, takes.length), matches, ghosts);
}

/** @param {View} view */
function draw(view) {
  const { state, t, send } = view;
  return [
    statusLine(state.status, { busy: state.thinking.length > 0, tone: state.tone }),
    h(
      "div.ig-heaps",
      { tabindex: -1, style: `--longest: ${state.longest}` },
      state.heaps.map((/** @type {any} */ heap, /** @type {number} */ index) => heapView(view, heap, index)),
    ),
    row(
      button(t("widget.undo"), () => send("undo"), { icon: "↶", disabled: !state.started }),
      button(t("widget.new_game"), () => send("restart"), { disabled: !state.started }),
    ),
  ];
}

export default defineWidget("nim", draw);

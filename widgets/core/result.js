// How a game, a puzzle or an exercise ended.

import { row } from "./controls.js";
import { h } from "./dom.js";

/** @import {Child} from "./dom.js" */

const CONFETTI = 28;

/**
 * A headline, the reason, and what to do next. `won` throws confetti, once.
 * @param {{headline: string, reason?: Child, won: boolean}} result
 * @param {...Child} buttons
 */
export function resultView({ headline, reason, won }, ...buttons) {
  return h(
    "div.ig-result",
    { "data-won": String(won), key: headline },
    won && confetti(),
    h("div", { role: "status" }, h("strong", {}, headline), " ", reason && h("p", {}, reason)),
    buttons.some(Boolean) && row(buttons),
  );
}

function confetti() {
  // Steps by the golden ratio look scattered, and are the same at every drawing.
  const scatter = (/** @type {number} */ n) => ((n * 0.618034) % 1).toFixed(3);
  const pieces = Array.from({ length: CONFETTI }, (_, n) =>
    h("i", { style: `--across: ${scatter(n)}; --lift: ${scatter(n * n + 3)}; --hue: ${n * 47}` }),
  );
  return h("div.ig-confetti", { "aria-hidden": true }, pieces);
}

// Nim's heaps, from MatchesView in icegames/widgets/nim.py. A click takes a match and all those to its right.

import { h } from "../core/dom.js";

/** @import {View} from "../core/widget.js" */
/** @typedef {{label: string, verdict: string | null, hinted: boolean}} Take */
/** @typedef {{heaps: {letter: string, takes: Take[], justTaken: number}[], longest: number, playable: boolean}} Heaps */

/** @param {View} view @param {Heaps} board */
export function heapsView({ t, send, root }, { heaps, longest, playable }) {
  /** @type {(heap: number, take: Take, left: number) => import("../core/dom.js").Child} */
  const match = (heap, { label, verdict, hinted }, left) =>
    h(
      "button.ig-match",
      {
        type: "button",
        "aria-label": label,
        "aria-disabled": !playable || null,
        "data-verdict": verdict,
        class: { "ig-advised": hinted },
        onclick: () => {
          if (!playable) return;
          // This button is about to go, and the keyboard's focus must not go with it.
          /** @type {HTMLElement | null} */ (root.querySelector(".ig-heaps"))?.focus({ preventScroll: true });
          send("play", { origin: String(heap), target: String(left) });
        },
      },
      verdict && h("span", { "aria-hidden": true }, t(`verdict.${verdict}`)),
    );
  const rows = heaps.map(({ letter, takes, justTaken }, heap) =>
    h(
      "div.ig-heap",
      {},
      h("span.ig-note", {}, letter),
      h("strong", {}, takes.length),
      takes.map((take, left) => match(heap, take, left)),
      Array.from({ length: justTaken }, () => h("span.ig-match.ig-taken")),
    ),
  );
  return h("div.ig-heaps", { tabindex: -1, style: `--longest: ${longest}; --heaps: ${heaps.length}` }, rows);
}

import { h, onceShown } from "../core/dom.js";

/** @import {View} from "../core/widget.js" */
/** @typedef {{node: number, text: string}} Listed */

/**
 * The line being played, and the other moves tried along it. A click sends "go_to".
 * @param {View} view
 * @param {{current: number, depth: number, line: (Listed & {others: Listed[]})[]}} moves
 */
export function moveListView({ t, send, local }, { current, depth, line }) {
  const link = (/** @type {number} */ node, /** @type {object} */ props, /** @type {any[]} */ ...label) => {
    const onclick = () => send("go_to", { node });
    return h(
      "button.ig-move",
      { type: "button", "aria-current": node === current, onclick, ...props },
      label,
    );
  };
  const entries = line.map(({ node, text, others }, index) => {
    const number = index + 1;
    const variations = others.map((other) => {
      const label = t("play.variation", { number, move: other.text });
      return link(
        other.node,
        { class: "ig-variation", "aria-label": label, title: label },
        `↳ ${other.text}`,
      );
    });
    const main = link(node, { class: { "ig-undone": number > depth } }, h("small", {}, `${number}. `), text);
    return h("div", {}, main, variations);
  });
  const showCurrent = (/** @type {HTMLElement} */ list) => {
    if (local.listedNode === current) return;
    // A view is first drawn before it is on the page, when nothing has a height yet.
    if (list.clientHeight) local.listedNode = current;
    else if (!("listedNode" in local)) onceShown(list, () => showCurrent(list));
    local.listedNode ??= null;
    const { offsetTop = 0 } = /** @type {HTMLElement} */ (list.querySelector('[aria-current="true"]')) ?? {};
    list.scrollTop = offsetTop - list.clientHeight / 2;
  };
  const start = h("div.ig-first-move", {}, link(0, {}, t("play.start")));
  return h(
    "div.ig-moves",
    { role: "group", "aria-label": t("play.moves"), after: showCurrent },
    start,
    entries,
  );
}

import { h } from "../core/dom.js";

/** @import {View} from "../core/widget.js" */

/** A card for each player: their tiles, their score, and whether it is their turn. @param {View} view */
export function playersView({ state: { players }, t }) {
  if (!players.length) return null;
  const cards = players.map((/** @type {any} */ player) => {
    const { name, computer, tiles, score, active, rank, won, lost } = player;
    const ending = won
      ? `★ ${t("tower.winner")}`
      : lost
        ? t("tower.loser")
        : rank && t("tower.rank", { rank });
    const flag = active ? t("tower.to_play") : ending;
    const pile = tiles.map((/** @type {number} */ size) => h("span.ig-tile", {}, size));
    const label = t("tower.tiles_won", { tiles: tiles.join(", ") });
    return h(
      "li.ig-seat",
      { class: { "ig-active": active, "ig-won": won, "ig-lost": lost } },
      h(
        "div.ig-seat-name",
        {},
        h("strong", { title: name }, name),
        computer && h("span.ig-note", { title: computer }, computer),
        flag && h("span.ig-flag", {}, flag),
      ),
      h(
        "div.ig-tiles",
        {},
        pile.length > 0 && h("span", { role: "img", "aria-label": label }, pile),
        h("span.ig-score", {}, score),
      ),
    );
  });
  return h("ul.ig-seats", {}, cards);
}

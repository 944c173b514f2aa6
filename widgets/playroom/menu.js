// The head of the page that `icegames play` serves.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { defineWidget } from "../core/widget.js";

export default defineWidget("menu", ({ state, t, send }) => {
  /** @type {{title: string, open: boolean}[]} */
  const rooms = state.rooms;
  const doors = rooms.map(({ title, open }, room) =>
    button(title, () => send("enter", { room }), { pressed: open }),
  );
  return [
    h("nav.ig-row", { "aria-label": t("playroom.games") }, h("h1", {}, "icegames"), doors),
    h("p", { "aria-live": "polite" }, state.rules),
  ];
});

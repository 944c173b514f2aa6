// Beside the tower: the pieces left, the poses of the one in hand, and the perfect towers found.

import { button } from "../core/controls.js";
import { h } from "../core/dom.js";
import { HOME } from "./camera.js";
import { STONE } from "./colours.js";
import { ghostOf, placesOf, quarterOf, takePose } from "./ghost.js";
import { picture } from "./picture.js";

/** @import {View} from "../core/widget.js" */
/** @import {Piece} from "./scenery.js" */
/** @typedef {Piece & {label: string, placed: number | null, refusal: string | null}} Slot */

/** So that the next key moves the ghost, and does not press the same button again. @param {View} view */
export function focusStage({ root }) {
  /** @type {HTMLElement | null} */ (root.querySelector(".ig-stage"))?.focus({ preventScroll: true });
}

/** @param {View} view @param {Slot} slot */
function isOpen({ state }, slot) {
  return !state.computersTurn && (slot.placed === null ? !slot.refusal : Boolean(state.storeys));
}

/** @param {View} view @param {Slot} slot */
export function slotLabel({ state, t }, { name, label, placed }) {
  return placed === null ? label : t(state.storeys ? "tower.take_back" : "tower.in_the_tower", { name });
}

/** The slot that Enter would take: where the arrows left off, or else the next piece. @param {View} view */
export function cursorOf(view) {
  const { tray } = view.state;
  const { cursor = 0, cursorAt } = view.local;
  if (cursorAt === view.state.revision) return cursor;
  const open = [...tray.keys()].filter((at) => isOpen(view, tray[at]));
  return open.find((at) => tray[at].placed === null) ?? open[0];
}

/** @param {View} view @param {number} step 1 or -1 */
export function moveCursor(view, step) {
  const { tray, revision } = view.state;
  const open = [...tray.keys()].filter((at) => isOpen(view, tray[at]));
  const cursor = open[(open.indexOf(cursorOf(view)) + step + open.length) % open.length];
  if (open.length) view.redraw({ cursor, cursorAt: revision, note: null });
}

/** @param {View} view @param {number} at */
export function takeSlot(view, at) {
  const { state } = view;
  const slot = state.tray[at];
  if (!slot || state.computersTurn) return;
  if (!isOpen(view, slot)) return view.redraw({ note: slot.placed === null ? slot.refusal : null });
  if (slot.placed === null) view.send("pick", { name: slot.name });
  else view.send("take_back", { piece: slot.placed });
  view.redraw({ cursor: at, cursorAt: state.revision });
  focusStage(view);
}

/** @param {View} view */
export function trayView(view) {
  const { state, t } = view;
  const cursor = cursorOf(view);
  const isHeld = (/** @type {Slot} */ slot) => slot?.placed === null && slot.name === state.hand?.name;
  const held = isHeld(state.tray[cursor]) ? cursor : state.tray.findIndex(isHeld);
  const slots = state.tray.map((/** @type {Slot} */ slot, /** @type {number} */ at) => {
    const placed = slot.placed !== null;
    const props = {
      type: "button",
      class: { "ig-placed": placed, "ig-cursor": at === cursor && !state.hand },
      "data-piece": slot.name,
      "aria-label": slotLabel(view, slot),
      "aria-pressed": at === held,
      "aria-disabled": !isOpen(view, slot) || null,
      tabindex: isOpen(view, slot) ? 0 : -1,
      title: (!placed && slot.refusal) || slotLabel(view, slot),
      onclick: () => takeSlot(view, at),
    };
    const corner = placed
      ? state.storeys && h("span.ig-corner", {}, "↩")
      : h("span.ig-corner", {}, slot.cells.length);
    return h("button.ig-slot", props, picture([slot]), corner);
  });
  return h(
    "div.ig-tray",
    { role: "group", "aria-label": t("tower.tray"), class: { "ig-many": slots.length > 12 } },
    slots,
  );
}

/** Pictures turn with the camera, but never so far as to hide a side. @param {View} view */
function pictureAzimuth(view) {
  const square = quarterOf(view) * 90;
  return square + (!view.local.flat && (view.local.orbit ?? HOME).azimuth < square ? -30 : 30);
}

/** Every pose that fits is one press away. @param {View} view */
function posesView(view) {
  const { state, t } = view;
  const { hand } = state;
  const safe = new Set(placesOf(view).flatMap(({ index, pose }) => (hand.verdicts?.[index] ? [pose] : [])));
  const poses = hand.poses.map((/** @type {Piece} */ { cells }, /** @type {number} */ pose) => {
    const label = t("tower.pose", { number: pose + 1, count: hand.poses.length });
    const props = {
      type: "button",
      "aria-label": safe.has(pose) ? `${label}, ${t("tower.pose_stands")}` : label,
      "aria-pressed": pose === ghostOf(view)?.pose,
      onclick() {
        takePose(view, pose);
        focusStage(view);
      },
    };
    const drawing = picture([{ cells, colour: hand.colour }], pictureAzimuth(view), 2.9);
    return h("button.ig-pose", props, drawing, safe.has(pose) && h("span.ig-corner", {}, "✓"));
  });
  const putBack = () => {
    view.send("put_back");
    focusStage(view);
  };
  return [
    h(
      "div.ig-heading",
      {},
      h("strong", {}, t("tower.poses")),
      state.tiles && tileView(view),
      !hand.bound && button(t("tower.put_back"), putBack),
    ),
    h(
      "div.ig-poses",
      { role: "group", "aria-label": t("tower.poses"), class: { "ig-many": poses.length > 12 } },
      poses,
    ),
    h("p.ig-note", {}, hand.verdicts && t(safe.size ? "tower.poses_legend" : "tower.poses_all_fall")),
  ];
}

/** @param {View} view */
function tileView(view) {
  const { state, t } = view;
  const { drawn } = state.tiles;
  if (drawn)
    return h("div.ig-tile", { role: "img", "aria-label": t("tower.tile_drawn", { size: drawn }) }, drawn);
  const props = { type: "button", "aria-label": t("tower.face_down"), onclick: () => view.send("draw") };
  return h("button.ig-tile.ig-face-down", props, "?");
}

/** What the player holds, or is about to. @param {View} view */
export function handView(view) {
  const { state, t } = view;
  const { hand, phase } = state;
  if (state.fall)
    return h(
      "div.ig-hand.ig-waiting",
      {},
      h("p.ig-note", {}, t(view.local.flat ? "tower.fall_plan" : "tower.fall_legend")),
    );
  if (phase === "over") return null;
  if (hand?.name) return h("div.ig-hand", {}, posesView(view));
  const stone = picture([{ cells: [[0, 0, 0]], colour: STONE }], 30, 2.2);
  const binding = !state.help && !state.storeys;
  const advice = t(hand ? "tower.stone_advice" : binding ? "tower.binding" : "tower.poses_to_come");
  return h(
    "div.ig-hand.ig-waiting",
    {},
    phase === "stone" ? stone : state.tiles && tileView(view),
    phase !== "draw" && !state.computersTurn && h("p.ig-note", {}, advice),
  );
}

/** @param {View} view */
export function solutionsView({ state: { solutions }, t, send }) {
  if (!solutions.length) return null;
  const title = t("tower.solutions", { count: solutions.length });
  const towers = solutions.map((/** @type {Piece[]} */ pieces, /** @type {number} */ number) => {
    const props = {
      type: "button",
      "aria-label": t("tower.solution", { number: number + 1 }),
      onclick: () => send("show_solution", { number }),
    };
    return h("button.ig-pose", props, picture(pieces), h("span.ig-corner", {}, number + 1));
  });
  return h("div.ig-hand.ig-solutions", {}, h("strong", {}, title), h("div.ig-poses", {}, towers));
}

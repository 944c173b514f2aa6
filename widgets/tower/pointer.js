// Mouse, pen and fingers on the 3D view: point, press, drag to orbit, and pinch or scroll to zoom.

import { HOME, orbited } from "./camera.js";
import { isStutter, pointAt, press } from "./ghost.js";
import { meetsGhost, targetOf } from "./scenery.js";

/** @import {View} from "../core/widget.js" */
/** @import {Stage} from "./stage.js" */

const DRAG_PIXELS = 7;
const DEGREES_PER_PIXEL = 0.45;

/** @param {View} view @param {number} around @param {number} up @param {number} [closer] */
export function orbit(view, around, up, closer) {
  view.redraw({ orbit: orbited(view.local.orbit ?? HOME, around, up, closer) });
}

/** @param {View} view @param {Stage} stage */
export function listenToPointer(view, stage) {
  const { element } = stage;
  /** @type {Map<number, {x: number, y: number}>} */
  const down = new Map();
  let dragged = false;

  const rayOf = (/** @type {MouseEvent} */ event) => {
    const box = element.getBoundingClientRect();
    const scale = element.clientWidth / box.width;
    return stage.camera?.ray((event.clientX - box.left) * scale, (event.clientY - box.top) * scale);
  };

  const hover = (/** @type {PointerEvent} */ event) => {
    const ray = event.type === "pointerleave" ? undefined : rayOf(event);
    const target = ray && targetOf(view, ray, stage.spread);
    const pointed = view.state.storeys && !view.state.hand ? target?.piece : undefined;
    if (pointed !== view.local.pointed) view.redraw({ pointed });
    if (target) pointAt(view, target);
  };

  const drag = (/** @type {PointerEvent} */ event, /** @type {{x: number, y: number}} */ last) => {
    const here = { x: event.clientX, y: event.clientY };
    const [across, below] = [here.x - last.x, here.y - last.y];
    if (!stage.dragging && Math.hypot(across, below) < DRAG_PIXELS) return;
    dragged = stage.dragging = true;
    const other = [...down.values()].find((finger) => finger !== last);
    down.set(event.pointerId, here);
    if (!other) return orbit(view, -across * DEGREES_PER_PIXEL, below * DEGREES_PER_PIXEL);
    const gap = (/** @type {typeof here} */ { x, y }) => Math.hypot(x - other.x, y - other.y) || 1;
    orbit(view, 0, 0, gap(here) / gap(last));
  };

  const click = (/** @type {MouseEvent} */ event) => {
    const ray = rayOf(event);
    if (!ray || dragged || isStutter(view, event)) return;
    const target = targetOf(view, ray, stage.spread);
    view.local.pointed = undefined;
    press(view, target, meetsGhost(view, ray, stage.spread));
  };

  element.addEventListener("pointerdown", (event) => {
    if (event.button) return;
    down.set(event.pointerId, { x: event.clientX, y: event.clientY });
    dragged = stage.dragging = down.size > 1;
    element.setPointerCapture(event.pointerId);
  });
  element.addEventListener("pointermove", (event) => {
    const last = down.get(event.pointerId);
    if (last) drag(event, last);
    else if (event.pointerType === "mouse") hover(event);
  });
  element.addEventListener("pointerleave", (event) => event.pointerType === "mouse" && hover(event));
  for (const type of /** @type {const} */ (["pointerup", "pointercancel"])) {
    element.addEventListener(type, (event) => {
      down.delete(event.pointerId);
      stage.dragging &&= down.size > 0;
    });
  }
  element.addEventListener("click", click);
  // The wheel scrolls the notebook until the player has turned to the tower.
  const zoom = (/** @type {WheelEvent} */ event) => {
    if (!event.ctrlKey && !element.closest(".ig-stage:focus-within")) return;
    event.preventDefault();
    orbit(view, 0, 0, event.deltaY < 0 ? 1.1 : 1 / 1.1);
  };
  element.addEventListener("wheel", zoom, { passive: false });
}

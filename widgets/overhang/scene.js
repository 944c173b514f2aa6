// The table and its blocks, seen from the side. The table's edge is at x = 0, and its top at y = 0.

import { h } from "../core/dom.js";

/** @import {View} from "../core/widget.js" */

/**
 * Lengths are in blocks, but for `notch`, `low` and `high`, which count notches.
 * @typedef {object} Block
 * @property {number} number from 1, at the top
 * @property {string} colour
 * @property {number} end
 * @property {string} step
 * @property {number} notch
 * @property {number} low
 * @property {number} high
 * @property {[number, number]} contact
 * @property {number} centre of this block and all those above it
 * @property {string} room
 * @property {"stands" | "knife-edge" | "falls"} verdict
 */

const LENGTH = 180;
const HEIGHT = 40;
const HALF_WIDTH = 1.58 * LENGTH;
const SKY = 34;
const GROUND = 92;
const TIP_DEGREES = 6;
const RULER = ["0", "1/2", "1", "3/2"];

/** @param {View} view @param {Block} block the y of its underside */
function base({ state }, block) {
  return (block.number - state.blocks.length) * HEIGHT;
}

/** The blocks follow the pointer at once, without waiting for Python. @param {View} view @param {Block} block */
function lead({ state, local: { drag } }, block) {
  const dragged = drag && state.blocks[drag.number - 1];
  return dragged && block.number <= drag.number ? (drag.notch - dragged.notch) / state.notches : 0;
}

/** @param {View} view @param {Block} block */
function tilt(view, block) {
  /** @type {Block | undefined} */
  const lowest = view.state.blocks[view.state.tipping - 1];
  if (!lowest || block.number > lowest.number) return null;
  const side = lowest.centre > lowest.contact[1] ? 1 : 0;
  const pivot = `${lowest.contact[side] * LENGTH}px ${base(view, lowest)}px`;
  return `transform-origin: ${pivot}; rotate: ${side ? TIP_DEGREES : -TIP_DEGREES}deg`;
}

/** @param {View} view @param {Block} block */
function dragging(view, block) {
  const { number } = block;
  const finish = () => view.redraw({ drag: null });
  return {
    onpointerdown(/** @type {PointerEvent} */ event) {
      if (event.button !== 0) return;
      const element = /** @type {SVGElement} */ (event.currentTarget);
      const pixels = (element.ownerSVGElement?.getScreenCTM()?.a ?? 1) * LENGTH;
      element.setPointerCapture(event.pointerId);
      const drag = { number, pixels, x: event.clientX, from: block.notch, notch: block.notch };
      view.redraw({ chosen: number, drag });
    },
    onpointermove(/** @type {PointerEvent} */ event) {
      const { drag } = view.local;
      if (drag?.number !== number) return;
      const wanted = drag.from + ((event.clientX - drag.x) / drag.pixels) * view.state.notches;
      const notch = Math.min(Math.max(Math.round(wanted), block.low), block.high);
      if (notch === drag.notch) return;
      view.send("slide", { block: number, notch });
      view.redraw({ drag: { ...drag, notch } });
    },
    onlostpointercapture: finish,
  };
}

/** @param {View} view @param {Block} block */
function blockView(view, block) {
  const { t, local } = view;
  const [left, bottom] = [(block.end + lead(view, block) - 1) * LENGTH, base(view, block)];
  const props = {
    role: "slider",
    tabindex: block.number === local.chosen ? 0 : -1,
    "data-block": block.number,
    "aria-label": t("overhang.block", { number: block.number }),
    "aria-valuemin": block.low,
    "aria-valuemax": block.high,
    "aria-valuenow": block.notch,
    "aria-valuetext": t("overhang.sticks_out", { step: block.step }),
    class: { "ig-chosen": block.number === local.chosen },
    style: tilt(view, block),
    onfocus: () => view.redraw({ chosen: block.number }),
    ...dragging(view, block),
  };
  const size = { width: LENGTH, height: HEIGHT, rx: 3 };
  return h(
    "g.ig-block",
    props,
    h("rect", { x: left, y: bottom - HEIGHT, fill: block.colour, ...size }),
    h("rect.ig-ring", { x: left + 4, y: bottom - HEIGHT + 4, width: LENGTH - 8, height: HEIGHT - 8, rx: 2 }),
    h("text", { x: left + 17, y: bottom - HEIGHT / 2 }, block.number),
  );
}

/** @param {View} view @param {Block} block */
function weightMark(view, block) {
  const x = (block.centre + lead(view, block)) * LENGTH;
  const d = `M${x} ${base(view, block)}l-8 -14h16z`;
  return h("path.ig-weight", { d, "data-verdict": block.verdict, style: tilt(view, block) });
}

/** The chosen block's contact, and the centre of mass of all that it carries. @param {View} view @param {Block} block */
function plumbLine(view, block) {
  const [x, bottom] = [(block.centre + lead(view, block)) * LENGTH, base(view, block)];
  const y = bottom - (block.number * HEIGHT) / 2;
  const carried = block.number < view.state.tipping;
  const [left, right] = block.contact.map((end) => end * LENGTH);
  return [
    h("path.ig-contact", { d: `M${left} ${bottom}H${right}`, style: carried ? tilt(view, block) : null }),
    h(
      "g.ig-centre",
      { style: tilt(view, block) },
      h("path.ig-plumb", { d: `M${x} ${y}V${bottom}` }),
      h("circle", { cx: x, cy: y, r: 7 }),
      h("path", { d: `M${x} ${y}h7a7 7 0 0 0 -7 -7v14a7 7 0 0 1 -7 -7z` }),
    ),
  ];
}

/** @param {View} view @param {number} top */
function ruler({ state }, top) {
  const reach = state.reach * LENGTH;
  const ticks = RULER.map((label, halves) => {
    const x = (halves * LENGTH) / 2;
    return [
      h("path.ig-guide", { d: `M${x} ${top}V${GROUND - 26}` }),
      h("text", { x, y: GROUND - 14 }, label),
    ];
  });
  return h(
    "g.ig-ruler",
    {},
    ticks,
    reach > 0 && [
      h("path.ig-reach", { d: `M0 24H${reach}m0 -7v14` }),
      h("text.ig-length", { x: 10, y: 46 }, state.overhang),
    ],
  );
}

/** @param {View} view */
export function scene(view) {
  const { state, t, local } = view;
  /** @type {Block[]} */
  const blocks = state.blocks;
  const top = -Math.max(blocks.length, 3) * HEIGHT - SKY;
  const marks = state.centres && [
    plumbLine(view, blocks[local.chosen - 1]),
    blocks.map((block) => weightMark(view, block)),
  ];
  return h(
    "svg.ig-scene",
    {
      viewBox: `${-HALF_WIDTH} ${top} ${2 * HALF_WIDTH + 8} ${GROUND - top}`,
      role: "group",
      "aria-label": t("overhang.picture"),
    },
    h(
      "g",
      { "aria-hidden": true },
      ruler(view, top),
      h("rect.ig-desk.ig-leg", { x: -62, y: 10, width: 26, height: GROUND }),
      h("rect.ig-desk", { x: -HALF_WIDTH - 8, y: 0, width: HALF_WIDTH + 8, height: 20 }),
    ),
    blocks.map((block) => blockView(view, block)),
    h("g.ig-marks", { "aria-hidden": true }, marks),
  );
}

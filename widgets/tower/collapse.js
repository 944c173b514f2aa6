// A fall. It starts with the motion that the stability check proved; the tumble after that is only a picture.

import {
  atHeight,
  between,
  clamp,
  cross,
  dot,
  least,
  length,
  middleOf,
  minus,
  plus,
  rotation,
  times,
  turned,
  unit,
} from "./vectors.js";

/** @import {Disc} from "./camera.js" */
/** @import {Transform, Vector} from "./vectors.js" */
/** @typedef {{pieces: number[], centre: Vector, pivot: Vector, axis: Vector, slide: Vector}} Motion */
/** @typedef {{cells: Vector[], motion: Motion, centre: Vector, rest: Vector, lying: Vector}} Body */

export const FALL_MS = 2300;
const TABLE = -0.34;
const TEETER = 0.12;
const TIPPED = 0.5;
const LANDED = 0.86;
const TIP_ANGLE = 0.75;
const QUARTER_TURNS = [0, 1, 2, 3].flatMap((count) =>
  [
    [1, 0, 0],
    [0, 1, 0],
  ].map((axis) => rotation(axis, (count * Math.PI) / 2)),
);

/** The way that a motion takes its centre of mass. @param {Motion} motion */
export function headingOf({ centre, pivot, axis, slide }) {
  return unit(plus(slide, cross(axis, minus(centre, pivot))));
}

/** The side that it falls to, in radians from the x axis. @param {Motion} motion */
function bearingOf({ axis, slide }) {
  const [x, y] = plus(cross(axis, [0, 0, 1]), slide);
  return Math.atan2(y, x);
}

export class Collapse {
  /** @param {any} state one with a fall */
  constructor({ fall, pieces }) {
    /** @type {(piece: number) => Motion} */
    const motionOf = (piece) =>
      fall.motions.find((/** @type {Motion} */ motion) => motion.pieces.includes(piece)) ?? fall.motions[0];
    /** @type {Disc[]} the room on the table that the board and the fallen take up */
    this.taken = [{ at: [1.5, 1.5, 0], radius: 2.5 }];
    /** @type {Map<number | string, Body>} pieces by their index, and stones by their cell */
    this.bodies = new Map();
    for (const piece of fall.pieces)
      this.bodies.set(piece, this.#land(pieces[piece].cells, motionOf(piece), false));
    for (const [x, y, z, under] of fall.stones)
      this.bodies.set(String([x, y, z]), this.#land([[x, y, z]], motionOf(under), true));
    this.bearing = bearingOf(fall.motions[0]);
  }

  /** How far the eye must walk, in degrees, for the tower not to hide the fall. @param {number} azimuth */
  detour(azimuth) {
    const facing = (this.bearing * 180) / Math.PI + 90;
    const off = ((((facing - azimuth) % 360) + 540) % 360) - 180;
    return off - clamp(off, -65, 65);
  }

  /**
   * Finds it room on the table, on the side that it fell to, lying as flat as it can.
   * @param {Vector[]} cells @param {Motion} motion @param {boolean} isStone @returns {Body}
   */
  #land(cells, motion, isStone) {
    const centre = isStone ? plus(cells[0], [0.5, 0.5, 2 / 7]) : middleOf(cells);
    const arms = cells.map((cell) => minus(middleOf([cell]), middleOf(cells)));
    const depth = (/** @type {Vector} */ turn) => -Math.min(...arms.map((arm) => turned(arm, turn)[2]));
    const tipped = rotation(motion.axis, Math.PI / 2);
    const lying = least(QUARTER_TURNS, (turn) => [depth(turn), -Math.abs(dot(turn, tipped))]) ?? tipped;
    const size = isStone
      ? 0.45
      : 0.65 + Math.max(...arms.map((arm) => length(atHeight(turned(arm, lying), 0))));
    for (let attempt = 0; ; attempt++) {
      const [ring, seat] = [Math.floor(attempt / 13), attempt % 13];
      const angle = bearingOf(motion) + Math.ceil(seat / 2) * (seat % 2 ? 0.27 : -0.27);
      const at = plus([1.5, 1.5, 0], times([Math.cos(angle), Math.sin(angle), 0], 2.55 + size + ring * 0.7));
      if (this.taken.some((other) => length(minus(other.at, at)) < other.radius + size)) continue;
      this.taken.push({ at, radius: size });
      return {
        cells,
        motion,
        centre,
        lying,
        rest: atHeight(at, TABLE + (isStone ? 2 / 7 : depth(lying) + 0.5)),
      };
    }
  }

  /** @param {number | string} key @param {number} progress from 0 to 1 @returns {Transform | null} */
  transform(key, progress) {
    const body = this.bodies.get(key);
    if (!body) return null;
    const { motion, centre, rest, lying } = body;
    const tipping = clamp((progress - TEETER) / (TIPPED - TEETER), 0, 1) ** 2.5;
    const tip = rotation(motion.axis, TIP_ANGLE * tipping);
    const slid = times(unit(motion.slide), 0.6 * tipping);
    const released = plus(plus(motion.pivot, turned(minus(centre, motion.pivot), tip)), slid);
    const flight = clamp((progress - TIPPED) / (LANDED - TIPPED), 0, 1);
    const bounce = clamp((progress - LANDED) / (1 - LANDED), 0, 1);
    const height =
      released[2] + (rest[2] - released[2]) * flight * (0.15 + 0.85 * flight) + bounce * (1 - bounce);
    const place = atHeight(between(released, rest, flight * (1.6 - 0.6 * flight)), height);
    const turn = unit(between(tip, times(lying, dot(tip, lying) < 0 ? -1 : 1), flight));
    const skid = rotation([0, 0, 1], Math.sin(rest[0] * 7 + rest[1] * 3) * (0.5 * flight + 0.1 * bounce));
    return (point) => plus(place, turned(turned(minus(point, centre), turn), skid));
  }
}

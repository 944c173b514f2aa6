// Where the eye is. It frames whatever it is given, and the player orbits and zooms from there.

import { between, clamp, cross, dot, minus, plus, times, unit } from "./vectors.js";

/** @import {Vector} from "./vectors.js" */
/** @typedef {{azimuth: number, elevation: number, zoom: number}} Orbit angles in degrees */
/** @typedef {Orbit & {x: number, y: number, z: number, distance: number}} Shot what is looked at, from how far */
/** @typedef {{at: Vector, radius: number}} Disc */
/** @typedef {{origin: Vector, direction: Vector}} Ray */

/** @type {Orbit} */
export const HOME = { azimuth: 30, elevation: 30, zoom: 1 };
export const FIELD_OF_VIEW = 22;
const SPREAD = Math.tan((FIELD_OF_VIEW * Math.PI) / 360);

/** @param {Orbit} orbit @param {number} around @param {number} up @param {number} closer @returns {Orbit} */
export function orbited({ azimuth, elevation, zoom }, around, up, closer = 1) {
  return {
    azimuth: azimuth + around,
    elevation: clamp(elevation + up, 2, 85),
    zoom: clamp(zoom * closer, 0.6, 4),
  };
}

/** The unit vector from what is seen to the eye. @param {number} azimuth @param {number} elevation */
export function towardsEye(azimuth, elevation) {
  const [around, up] = [(azimuth * Math.PI) / 180, (elevation * Math.PI) / 180];
  return [Math.sin(around) * Math.cos(up), -Math.cos(around) * Math.cos(up), Math.sin(up)];
}

/** @param {Orbit} orbit @returns {Vector[]} right, up and back, as the eye has them */
export function axesOf({ azimuth, elevation }) {
  const back = towardsEye(azimuth, elevation);
  const right = unit(cross([0, 0, 1], back));
  return [right, cross(back, right), back];
}

/**
 * The nearest shot that takes in all these level discs, with room below for the ghost's verdict.
 * @param {Orbit} orbit @param {Disc[]} discs @param {Vector} focus what zooming closes in on
 * @param {number} width @param {number} height @returns {Shot}
 */
export function framing(orbit, discs, focus, width, height) {
  const [right, up, back] = axesOf(orbit);
  const edge = (/** @type {Vector} */ outward, /** @type {number} */ pixels) => {
    const slope = (2 * SPREAD * pixels) / height;
    const normal = plus(outward, times(back, slope));
    const reach = discs.map(({ at, radius }) => dot(at, normal) + radius * Math.hypot(normal[0], normal[1]));
    return { slope, reach: Math.max(...reach) };
  };
  const pairs = [
    [edge(right, width / 2 - 12), edge(times(right, -1), width / 2 - 12)],
    [edge(up, height / 2 - 14), edge(times(up, -1), height / 2 - (width < 450 ? 54 : 38))],
  ];
  const depth = Math.max(...pairs.map(([a, b]) => (a.reach + b.reach) / (a.slope + b.slope)));
  const [across, above] = pairs.map(([a, b]) => (a.reach - b.reach + (b.slope - a.slope) * depth) / 2);
  const middle = plus(plus(times(right, across), times(up, above)), times(back, dot(focus, back)));
  const [x, y, z] = between(focus, middle, 1 / orbit.zoom);
  return { ...orbit, x, y, z, distance: (depth - dot(focus, back)) / orbit.zoom };
}

export class Camera {
  /** @param {Shot} shot @param {number} width @param {number} height in pixels */
  constructor(shot, width, height) {
    const [right, up, back] = axesOf(shot);
    this.shot = shot;
    this.width = width;
    this.height = height;
    this.right = right;
    this.up = up;
    this.back = back;
    this.target = [shot.x, shot.y, shot.z];
    this.eye = plus(this.target, times(back, shot.distance));
  }

  /** @param {Vector} point @returns {Vector} pixels from the top left corner */
  project(point) {
    const offset = minus(point, this.eye);
    const scale = this.height / 2 / (SPREAD * -dot(offset, this.back));
    return [this.width / 2 + dot(offset, this.right) * scale, this.height / 2 - dot(offset, this.up) * scale];
  }

  /** @param {number} x @param {number} y @returns {Ray} */
  ray(x, y) {
    const scale = (2 * SPREAD) / this.height;
    const across = times(this.right, (x - this.width / 2) * scale);
    const direction = minus(plus(across, times(this.up, (this.height / 2 - y) * scale)), this.back);
    return { origin: this.eye, direction };
  }
}

/**
 * Where a ray enters a box, if it does: how far along, and through which face.
 * @param {Ray} ray @param {Vector} low @param {Vector} high
 */
export function entry({ origin, direction }, low, high) {
  let [near, far, axis] = [0, Infinity, 2];
  for (const along of [0, 1, 2]) {
    const ends = [low, high].map((corner) => (corner[along] - origin[along]) / direction[along]);
    if (Math.min(...ends) > near) [near, axis] = [Math.min(...ends), along];
    far = Math.min(far, Math.max(...ends));
  }
  if (near >= far) return null;
  return {
    distance: near,
    axis,
    side: -Math.sign(direction[axis]),
    point: plus(origin, times(direction, near)),
  };
}

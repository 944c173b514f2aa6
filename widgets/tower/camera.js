// Where the eye is. It frames whatever height it is given, and the player orbits and zooms from there.

import { clamp, cross, dot, minus, plus, times, unit } from "./vectors.js";

/** @import {Vector} from "./vectors.js" */
/** @typedef {{azimuth: number, elevation: number, zoom: number}} Orbit angles in degrees */
/** @typedef {Orbit & {top: number, radius: number}} Shot */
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
    zoom: clamp(zoom * closer, 0.6, 5),
  };
}

/** The unit vector from what is seen to the eye. @param {number} azimuth @param {number} elevation */
export function towardsEye(azimuth, elevation) {
  const [around, up] = [(azimuth * Math.PI) / 180, (elevation * Math.PI) / 180];
  return [Math.sin(around) * Math.cos(up), -Math.cos(around) * Math.cos(up), Math.sin(up)];
}

export class Camera {
  /** @param {Shot} shot @param {number} width @param {number} height in pixels */
  constructor(shot, width, height) {
    const { top, radius, zoom } = shot;
    this.shot = shot;
    this.width = width;
    this.height = height;
    this.back = towardsEye(shot.azimuth, shot.elevation);
    this.right = unit(cross([0, 0, 1], this.back));
    this.up = cross(this.back, this.right);
    const tall = ((top + 0.4) * this.up[2]) / 2 + radius * this.back[2];
    const half = Math.max(tall * 1.08, (radius * height) / width) / zoom;
    // Zooming in keeps the top, where the game is played.
    this.target = [1.5, 1.5, top / 2 - 0.2 - half * 0.09 + (top / 2 - 1) * Math.max(0, 1 - 1 / zoom)];
    this.distance = half / SPREAD + (top / 2) * this.back[2] * 0.8;
    this.eye = plus(this.target, times(this.back, this.distance));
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

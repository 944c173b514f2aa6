// The table's own colours, which are the same in both themes. The pieces' stains come from Python.

/** @import {Vector} from "./vectors.js" */

export const STONE = "#7d8796";
export const SQUARE = "#f3dcb2";
export const GROOVE = "#8a6236";
export const FORBIDDEN = "#9c3328";
export const INK = "#33261a";
export const WHITE = "#ffffff";
export const HINT = "#1479ff";
export const FORCE = "#0b57d0";
export const FACE = "#ffa800";

/** A ghost's outline. Its words, and a no-entry sign on an illegal one, say the same without colour. */
export const TONES = {
  plain: "#ffffff",
  good: "#12b85c",
  edge: "#ff9500",
  bad: "#e5202e",
  illegal: "#e5202e",
};

/** @param {string} colour as #rrggbb @returns {Vector} */
export function rgb(colour) {
  return [1, 3, 5].map((at) => parseInt(colour.slice(at, at + 2), 16) / 255);
}

/** @param {string} colour @param {number} light */
export function shaded(colour, light) {
  return `rgb(${rgb(colour).map((part) => Math.round(Math.min(1, part * light) * 255))})`;
}

/** @param {string} colour @returns {string} black or white, whichever reads better on it */
export function inkOn(colour) {
  const [red, green, blue] = rgb(colour).map((part) => part ** 2.2);
  return 0.21 * red + 0.72 * green + 0.07 * blue > 0.18 ? "#000000" : WHITE;
}

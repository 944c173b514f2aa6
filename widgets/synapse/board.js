// The Synapse-Ice board that every widget shares. It draws icegames/draw/synapse/board_state.py's state and
// sends the command "play" with two squares; Python decides what that means.

import { followWidth } from "../core/conditions.js";
import { h } from "../core/dom.js";
import { lastOf } from "../core/lists.js";

/** @import {View} from "../core/widget.js" */
/** @typedef {{square: string, target: string, size: number, angle: number, label: string}} Aim */
/** @typedef {Aim & {player: number}} Pyramid */
/** @typedef {{verdict: "win" | "loss" | "unknown", moves_left: number | null, label: string}} Outcome */
/** @typedef {Aim & {outcome: Outcome | null, hinted: boolean}} Choice */
/** @typedef {{text: string, ways: string[][], edges: number[], marks: Record<string, {obstacle: string, size: number}>}} Stuck */
/**
 * @typedef {object} Board
 * @property {number} width
 * @property {number} height
 * @property {string[][]} sprites by player, then size
 * @property {Pyramid[]} pyramids
 * @property {string | null} forced
 * @property {number} toMove
 * @property {boolean} over
 * @property {number | null} winner
 * @property {Stuck | null} stuck
 * @property {boolean} playable
 * @property {Choice[]} moves
 * @property {{colour: string, name: string, stash: number[]}[]} players
 * @property {string | null} variant
 */
/**
 * What one view remembers of one position.
 * @typedef {{position: string, origin: string | null, cursor: string, preview: string | null, size: number}} Hand
 */

const FILES = "abcdefgh";
/** @type {Record<string, [number, number]>} */
const STEPS = { ArrowUp: [0, 1], ArrowRight: [1, 0], ArrowDown: [0, -1], ArrowLeft: [-1, 0] };

const nameOf = (/** @type {number} */ column, /** @type {number} */ row) => `${FILES[column]}${row + 1}`;
const placeOf = (/** @type {string} */ name) => [FILES.indexOf(name[0]), Number(name[1]) - 1];
const upTo = (/** @type {number} */ count) => [...Array(count).keys()];

/** @param {Board} board @param {number} player @param {number} size @param {Record<string, any>} [props] */
export function sprite(board, player, size, props = {}) {
  const markup = board.sprites[player - 1][size - 1];
  return h("svg.ig-pyramid", { viewBox: "-50 -50 100 100", "aria-hidden": true, markup, ...props });
}

/** @param {View} view @param {Board} board @returns {Hand} */
export function handOf({ local }, board) {
  const position = `${board.width}x${board.height} ${board.pyramids.map((p) => p.square + p.target)}`;
  if (local.hand?.position !== position) {
    local.hand = { position, origin: board.forced, cursor: board.forced ?? "a1", preview: null, size: 0 };
  }
  return local.hand;
}

/** After a resignation there are legal moves, but none to make. @param {Board} board @param {Hand} hand */
function choicesOf(board, hand) {
  return board.over ? [] : board.moves.filter((move) => move.square === hand.origin);
}

/** @param {View} view @param {Board} board */
export function boardView(view, board) {
  const hand = handOf(view, board);
  const previewed = choicesOf(board, hand).find((move) => board.playable && move.target === hand.preview);
  const rows = upTo(board.height).reverse();
  const columns = upTo(board.width);
  const grid = h(
    "div.ig-grid",
    {
      role: "grid",
      "aria-label": view.t("board.grid"),
      onkeydown: (/** @type {KeyboardEvent} */ event) => onKey(view, board, hand, event),
      after: followCursor,
    },
    rows.map((row) => {
      const squares = columns.map((column) => squareView(view, board, hand, nameOf(column, row), previewed));
      return h("div.ig-rank", { role: "row" }, squares);
    }),
  );
  const chosen = !board.forced && hand.origin && view.t("board.chosen", { square: hand.origin });
  return h(
    "div.ig-board",
    { style: `--columns: ${board.width}; --rows: ${board.height}`, class: { "ig-playable": board.playable } },
    h(
      "div.ig-row-names",
      { "aria-hidden": true },
      rows.map((row) => h("span", {}, row + 1)),
    ),
    h("div.ig-field-of-play", { after: followWidth }, grid, aimLines(board, previewed)),
    h(
      "div.ig-column-names",
      { "aria-hidden": true },
      columns.map((column) => h("span", {}, FILES[column])),
    ),
    h("div.ig-unseen", { "aria-live": "polite" }, chosen),
  );
}

/** Why the player cannot move, for each direction. @param {Board} board */
export function stuckView({ stuck }) {
  if (!stuck) return null;
  const ways = stuck.ways.map(([arrow, text]) => h("span.ig-way", {}, h("b", {}, arrow), ` ${text} `));
  return h("span.ig-why", {}, `${stuck.text} `, ways);
}

/** @param {Element} grid */
function followCursor(grid) {
  const cursor = /** @type {HTMLElement | null} */ (grid.querySelector('[tabindex="0"]'));
  if (grid.contains(document.activeElement)) cursor?.focus({ preventScroll: true });
}

/**
 * Before the first move is begun, a square shows the best of the openings from it.
 * @param {Board} board @param {string} name
 */
function openingMark(board, name) {
  const moves = board.moves.filter((move) => move.square === name);
  const verdicts = moves.map((move) => move.outcome?.verdict);
  const verdict = /** @type {const} */ (["win", "unknown", "loss"]).find((word) => verdicts.includes(word));
  return { verdict, hinted: moves.some((move) => move.hinted) };
}

/** @param {View} view @param {Board} board @param {Hand} hand @param {string} name @param {Choice} [previewed] */
function squareView(view, board, hand, name, previewed) {
  const { t } = view;
  const [column, row] = placeOf(name);
  const pyramid = board.pyramids.find((laid) => laid.square === name);
  const choice = choicesOf(board, hand).find((move) => move.target === name);
  const isOrigin = name === hand.origin;
  const blocked = board.stuck?.marks[name];
  const spent = blocked?.obstacle === "spent" && blocked.size;
  const { verdict, hinted } = hand.origin
    ? { verdict: choice?.outcome?.verdict, hinted: choice?.hinted }
    : openingMark(board, name);
  const words = [
    name,
    pyramid?.label ?? (isOrigin ? t(board.stuck ? "board.stuck" : "board.forced") : t("board.empty")),
    choice && t("board.target", { move: choice.label }),
    choice?.outcome?.label ?? (verdict && t(`board.${verdict}`)),
    hinted && t("board.hinted"),
    spent && t("board.out_of_reach", { size: spent }),
  ];
  const preview = (/** @type {string | null} */ square) => {
    if (hand.preview === square) return;
    hand.preview = square;
    view.redraw();
  };
  const props = {
    role: "gridcell",
    tabindex: name === hand.cursor ? 0 : -1,
    "aria-label": words.filter(Boolean).join(", "),
    "data-square": name,
    "data-verdict": verdict,
    "data-obstacle": blocked?.obstacle,
    class: {
      "ig-dark": (column + row) % 2 === 0,
      "ig-origin": isOrigin,
      "ig-stuck": isOrigin && board.stuck,
      "ig-target": choice,
      "ig-open": !board.forced,
      "ig-hinted": hinted,
      "ig-last": pyramid && pyramid === lastOf(board.pyramids),
    },
    onclick: (/** @type {MouseEvent} */ event) => event.detail > 1 || press(view, board, hand, name),
    onpointerenter: (/** @type {PointerEvent} */ event) => event.pointerType === "touch" || preview(name),
    onpointerleave: () => preview(null),
  };
  const symbol = verdict && `${view.t(`verdict.${verdict}`)}${choice?.outcome?.moves_left ?? ""}`;
  return h(
    "div.ig-square",
    props,
    pyramid && sprite(board, pyramid.player, pyramid.size, { style: `rotate: ${pyramid.angle}deg` }),
    isOrigin &&
      (previewed
        ? sprite(board, board.toMove, previewed.size, {
            class: "ig-ghost",
            style: `rotate: ${previewed.angle}deg`,
          })
        : h("span.ig-sign", { "aria-hidden": true })),
    (choice || verdict) && h("span.ig-spot", { "aria-hidden": true }, symbol || choice?.size),
    spent && h("span.ig-spot.ig-struck", { "aria-hidden": true }, spent),
  );
}

/** @param {Board} board @param {Choice} [previewed] */
function aimLines(board, previewed) {
  const centre = (/** @type {string} */ name) => [
    placeOf(name)[0] + 0.5,
    board.height - placeOf(name)[1] - 0.5,
  ];
  const line = (/** @type {Aim} */ aim, /** @type {string} */ kind) => {
    const [[x1, y1], [x2, y2]] = [centre(aim.square), centre(aim.target)];
    const [dx, dy] = [Math.sign(x2 - x1), Math.sign(y2 - y1)];
    const gap = 0.2 + 0.1 * aim.size;
    return h("line", {
      class: kind,
      x1: x1 + gap * dx,
      y1: y1 + gap * dy,
      x2: x2 - 0.3 * dx,
      y2: y2 - 0.3 * dy,
    });
  };
  const wall = (/** @type {number} */ angle) => {
    const [x, y] = centre(board.forced ?? "");
    const at = { 0: [x, 0], 90: [board.width, y], 180: [x, board.height], 270: [0, y] }[angle];
    return h("line.ig-wall", { x1: -0.42, x2: 0.42, transform: `translate(${at}) rotate(${angle})` });
  };
  const last = lastOf(board.pyramids);
  return h(
    "svg.ig-aims",
    { viewBox: `0 0 ${board.width} ${board.height}`, "aria-hidden": true },
    last && line(last, "ig-last-aim"),
    previewed && line(previewed, "ig-next-aim"),
    board.stuck?.edges.map(wall),
  );
}

/** @param {View} view @param {Board} board @param {Hand} hand @param {string} name */
function press(view, board, hand, name) {
  hand.cursor = name;
  if (board.playable) {
    const isTarget = choicesOf(board, hand).some((move) => move.target === name);
    if (!board.forced && !isTarget) hand.origin = name === hand.origin ? null : name;
    else if (name !== hand.origin) view.send("play", { origin: hand.origin, target: name });
  }
  view.redraw();
}

/** @param {View} view @param {Board} board @param {Hand} hand @param {KeyboardEvent} event */
function onKey(view, board, hand, event) {
  if (event.ctrlKey || event.metaKey || event.altKey) return;
  // The key's place counts, not its character: a French keyboard needs Shift for digits.
  const digit = /^(?:Digit|Numpad)([123])$/.exec(event.code);
  if (event.key in STEPS) {
    const aiming = hand.size > 0 && board.playable;
    const origin = aiming ? (hand.origin ?? hand.cursor) : hand.cursor;
    const [column, row] = placeOf(origin).map((at, axis) => at + STEPS[event.key][axis] * (hand.size || 1));
    hand.size = 0;
    if (column >= 0 && column < board.width && row >= 0 && row < board.height) {
      if (aiming) view.send("play", { origin, target: nameOf(column, row) });
      else hand.cursor = hand.preview = nameOf(column, row);
    }
  } else if (digit) hand.size = Number(digit[1]);
  else if (event.key === "Enter" || event.key === " ") press(view, board, hand, hand.cursor);
  else if (event.key === "Escape") Object.assign(hand, { origin: board.forced, size: 0 });
  else return;
  event.preventDefault();
  event.stopPropagation();
  view.redraw();
}

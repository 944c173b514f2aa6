// The form that starts a new game. What each mode allows comes from Python, in `setup.modes`.

import { button, checkbox, field, row, select } from "../core/controls.js";
import { h } from "../core/dom.js";
import { seatFields } from "./players.js";
import { openSheet, sheetView } from "./sheet.js";
import { focusStage } from "./tray.js";

/** @import {View} from "../core/widget.js" */

const TILTS = [0, 1, 2, 3, 5, 8];

/** What the form shows: the game's own settings, under the player's changes. @param {View} view */
function formOf({ state: { setup }, local }) {
  const form = { ...setup.form, ...local.form };
  const rules = setup.modes[form.mode];
  const counts = rules.alone ? [1] : setup.counts[form.set];
  const wanted = local.form?.players ?? (setup.modes[setup.form.mode].alone ? 2 : form.players);
  const players = counts.filter((/** @type {number} */ count) => count <= wanted).pop();
  const seats = Array.from(
    { length: players },
    (_, seat) => (rules.computers && form.seats[seat]) || "person",
  );
  return { ...form, rules, counts, players, seats, names: seats.map((_, seat) => form.names[seat] ?? "") };
}

/** The form stays open until the game has started, so that a refused one can be mended. @param {View} view */
export function newGame(view) {
  const { mode, rules, set, own, seats, names, chance, tilt, model } = formOf(view);
  const settings = { chance: chance && rules.mayDraw, tilt: rules.balance ? tilt : 0, model };
  view.send("new_game", { mode, pieces: set === "own" ? own : set, seats, names, ...settings });
  view.local.replacing = view.state.saved.id;
  focusStage(view);
}

/** @param {View} view */
export function setupView(view) {
  const { state, local, t } = view;
  if (local.replacing && local.replacing !== state.saved.id)
    Object.assign(local, { replacing: null, sheet: null });
  if (local.sheet !== "setup") return null;
  const form = formOf(view);
  const change = (/** @type {object} */ changes) => view.redraw({ form: { ...local.form, ...changes } });
  const typed = (/** @type {Event} */ event) => /** @type {HTMLInputElement} */ (event.target).value;
  /** @type {(kind: string, values: string[]) => [string, string][]} */
  const options = (kind, values) => values.map((value) => [value, t(`tower.${kind}_${value}`)]);
  const modes = Object.keys(state.setup.modes).map((mode) =>
    button(
      [h("strong", {}, t(`tower.mode_${mode}`)), h("span", {}, t(`tower.about_${mode}`))],
      () => change({ mode }),
      {
        pressed: mode === form.mode,
      },
    ),
  );
  /** @type {[number, string][]} */
  const tilts = [...new Set([...TILTS, form.tilt])].map((tilt) => [
    tilt,
    tilt ? t("tower.shaky_by", { tilt: tilt.toLocaleString(state.language) }) : t("tower.steady"),
  ]);
  const { balance, computers, mayDraw } = form.rules;
  const counts = form.counts.map((/** @type {number} */ count) => [count, String(count)]);
  const oninput = (/** @type {Event} */ event) => change({ own: typed(event) });
  return sheetView(
    t("widget.new_game"),
    h("div.ig-modes", { role: "group", "aria-label": t("tower.mode") }, modes),
    row(
      select(t("tower.set"), form.set, options("set", Object.keys(state.setup.counts)), (set) =>
        change({ set }),
      ),
      counts.length > 1 &&
        select(t("tower.players"), form.players, counts, (count) => change({ players: Number(count) })),
      balance && select(t("tower.table"), form.tilt, tilts, (tilt) => change({ tilt: Number(tilt) })),
      balance &&
        select(t("tower.model"), form.model, options("model", state.setup.models), (model) =>
          change({ model }),
        ),
    ),
    form.set === "own" &&
      field(
        t("tower.own_text"),
        h("textarea.ig-record", { rows: 8, spellcheck: "false", value: form.own, oninput }),
      ),
    mayDraw && checkbox(t("tower.with_tiles"), form.chance, (chance) => change({ chance })),
    computers && seatFields(view, form, change),
    row(
      button(t("tower.begin"), () => newGame(view), { primary: true }),
      button(t("tower.cancel"), () => openSheet(view, null)),
    ),
  );
}

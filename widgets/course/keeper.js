// Keeps progress in the browser, and shares it between lessons, each of which has a kernel of its own.
// A kernel only ever writes its own copy. It takes in the other copies that bear its learner's id, and
// Python merges them. All this follows the model, not a view, so it goes on when the panel is out of sight.

import { discard, keep, keptWork } from "../core/shelf.js";

/** @import {Kept} from "../core/shelf.js" */
/** @import {Model} from "../core/widget.js" */

export const SHELF_CHANGED = "icegames:progress";
export const UNNAMED = "progress:";

/** The ids of the copies that the browser refused to keep. @type {Set<string>} */
export const refused = new Set();

/**
 * The ids in a shelf's name, "progress:#one#two". A copy in format 1 has none: its shelf bears a name.
 * @param {{kind: string}} work
 */
export function idsOf({ kind }) {
  return kind.split("#").slice(1);
}

/** @param {{kind: string}} one @param {{kind: string}} other */
export function shareAnId(one, other) {
  return idsOf(one).some((id) => idsOf(other).includes(id));
}

/** What the command "gather" takes. @param {any} state @param {Kept} work */
export function parcel(state, work) {
  return { receiver: state.saved.id, source: work.id, time: work.time, text: work.text };
}

/**
 * Drops the copies that this kernel's now holds in full. Of two with a learner's id, only the greater may
 * drop the other, so that two tabs never drop each other's.
 * @param {any} state
 */
function tidy({ saved, gathered }) {
  for (const work of keptWork("progress")) {
    const held = work.id === saved.id ? work.kind !== saved.kind : gathered[work.id] === work.time;
    if (held && (idsOf(work).length === 0 || work.id <= saved.id)) discard(work);
  }
}

/** @param {{model: Model, signal: AbortSignal}} context */
export function keepProgress({ model, signal }) {
  let written = "";
  const asked = new Set();
  const gather = () => {
    const state = model.get("_screen");
    for (const work of keptWork("progress").filter((work) => state.saved && shareAnId(work, state.saved))) {
      const request = `${state.saved.id} ${work.id} ${work.time}`;
      if (work.id === state.saved.id || state.gathered[work.id] === work.time || asked.has(request)) continue;
      asked.add(request);
      try {
        model.send({ command: "gather", arguments: parcel(state, work) });
      } catch {
        return; // The kernel is gone. The next one will find these copies.
      }
    }
  };
  const save = () => {
    const state = model.get("_screen");
    if (!state.saved || state.saved.blank) return;
    const version = JSON.stringify([state.saved.id, state.saved.text, state.gathered]);
    if (version === written) return;
    const own = keptWork(state.saved.kind).find((work) => work.id === state.saved.id);
    const same = keptWork(state.saved.kind).some((work) => work.text === state.saved.text);
    if (own?.text === state.saved.text || (same && !own) || keep(state.saved)) {
      written = version;
      refused.delete(state.saved.id);
      if (own || !same) tidy(state);
    } else refused.add(state.saved.id);
    window.dispatchEvent(new Event(SHELF_CHANGED));
  };
  model.on("change:_screen", save);
  window.addEventListener("storage", gather, { signal });
  window.addEventListener(SHELF_CHANGED, gather, { signal });
  save();
}

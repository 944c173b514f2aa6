// Makes the other screens' memos follow the learner. A browser has one owner of memos, and many kernels.

import { memoOwner, setMemoOwner } from "../core/memo.js";
import { idsOf } from "./keeper.js";

/** @import {Model} from "../core/widget.js" */

const LEFT = "icegames:left";
const NOBODY_HERE = "icegames:nobody";

/** Tells this page and the other tabs, and leaves nothing behind. @param {string} key @param {string} newValue */
function announce(key, newValue) {
  try {
    localStorage.setItem(key, newValue);
    localStorage.removeItem(key);
  } catch {
    // With no storage there are no memos to protect.
  }
  window.dispatchEvent(new StorageEvent("storage", { key, newValue }));
}

/** @param {{model: Model, signal: AbortSignal}} context */
export function followOwner({ model, signal }) {
  /** The learner's, or null before the first state. @type {string[] | null} */
  let ids = null;
  let isAsking = false;
  const post = (/** @type {string} */ command) => {
    try {
      model.send({ command });
    } catch {
      // The kernel is gone, and its learner with it.
    }
  };
  const isOwner = () => Boolean(ids?.includes(memoOwner()));
  const take = () => ids?.length && !isOwner() && setMemoOwner(ids[0]);
  // A model outlives a restart, so it takes the memos back only if its kernel answers.
  const takeBack = () => {
    isAsking = Boolean(ids?.length) && !isOwner();
    if (isAsking) post("ping");
  };
  const follow = () => {
    const { saved } = model.get("_screen");
    if (!saved || ids?.join() === idsOf(saved).join()) return;
    const before = ids;
    ids = idsOf(saved);
    if (ids.length > 0) return take();
    if (before) announce(LEFT, before.join("#"));
    // A new lesson belongs to nobody, unless someone is at work in another one.
    setMemoOwner("");
    announce(NOBODY_HERE, "?");
  };
  /** @param {StorageEvent} event */
  const hear = ({ key, newValue }) => {
    if (key === LEFT && newValue?.split("#").some((id) => ids?.includes(id))) {
      ids = null; // So as not to take the memos back, or to announce it again.
      post("leave");
    } else if (key === NOBODY_HERE && newValue) takeBack();
  };
  model.on("change:_screen", follow);
  model.on("msg:custom", () => {
    if (isAsking) take();
    isAsking = false;
  });
  window.addEventListener("storage", hear, { signal });
  window.addEventListener("focus", takeBack, { signal });
  follow();
}

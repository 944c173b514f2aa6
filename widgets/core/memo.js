// The browser side of MemoScreen. Memos belong to whoever sits at this browser, who at first has no name.

import { discard, keep, keptWork } from "./shelf.js";

/** @import {View} from "./widget.js" */

const OWNER = { kind: "owner", id: "now", origin: "", summary: "", setup: "" };
const CHANGED = "icegames:owner";

const shelfOf = (/** @type {string} */ owner) => `memo:${encodeURIComponent(owner)}`;

/** @param {{kind: string, id: string}} memo */
const textOf = ({ kind, id }) => keptWork(kind).find((work) => work.id === id)?.text ?? "";

/** "" while nobody has given a name. */
export function memoOwner() {
  return keptWork(OWNER.kind)[0]?.text ?? "";
}

/**
 * Every screen, in every tab, turns to this person's memos. Work done with no name becomes theirs,
 * unless it would replace their own.
 * @param {string} owner
 */
export function setMemoOwner(owner) {
  if (owner === memoOwner()) return;
  for (const work of memoOwner() ? [] : keptWork(shelfOf(""))) {
    const kind = work.kind.replace(shelfOf(""), shelfOf(owner));
    if (!textOf({ kind, id: work.id }) && keep({ ...work, kind })) discard(work);
  }
  keep({ ...OWNER, text: owner });
  window.dispatchEvent(new Event(CHANGED));
}

/** Gives a screen its owner's memo, and keeps each change to it. @param {View} view */
export function followMemo(view) {
  /** @type {string | null} */
  let asked = null;
  /** @type {string | null} */
  let seen = null;
  const follow = () => {
    const { memo } = view.state;
    if (!memo || view.signal.aborted) return;
    const owner = memoOwner();
    const work = { kind: `${shelfOf(owner)}:${memo.kind}`, id: memo.id, origin: memo.id };
    if (memo.owner !== owner) {
      // Not `view.send`: nobody is waiting for this, so a busy kernel is no cause for alarm.
      if (asked !== owner) view.model.send({ command: "recall", arguments: { owner, text: textOf(work) } });
      [asked, seen] = [owner, null];
    } else if (memo.text !== seen) {
      if (memo.text) keep({ ...work, text: memo.text, summary: "", setup: "" });
      else if (seen) discard(work);
      [asked, seen] = [null, memo.text];
    }
  };
  view.model.on("change:_screen", follow);
  for (const name of [CHANGED, "storage"]) window.addEventListener(name, follow, { signal: view.signal });
  follow();
}

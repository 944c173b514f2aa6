// Work kept in the browser's storage, which outlives the kernel and the server.

/** @typedef {{id: string, kind: string, origin: string, text: string, summary: string, setup: string, picture?: any}} Work */
/** @typedef {Work & {time: number}} Kept */

// The 1 is the version of an entry's fields. The record inside it carries its own.
const PREFIX = "icegames:1:";
const MOST_OF_A_KIND = 30;

/** @param {string} prefix */
function keysUnder(prefix) {
  try {
    return Object.keys(localStorage).filter((key) => key.startsWith(prefix));
  } catch {
    return [];
  }
}

/** @param {string} key @returns {Kept[]} the entry, or nothing if it is damaged */
function read(key) {
  try {
    const entry = JSON.parse(localStorage.getItem(key) ?? "");
    return typeof entry.text === "string" && Number.isFinite(entry.time) ? [entry] : [];
  } catch {
    return [];
  }
}

/** @param {string} kind @returns {Kept[]} the newest first */
export function keptWork(kind) {
  return keysUnder(`${PREFIX}${kind}:`)
    .flatMap(read)
    .sort((a, b) => b.time - a.time);
}

/** @param {Work} work @returns {boolean} false if the storage is full or forbidden */
export function keep({ id, kind, origin, text, summary, setup, picture }) {
  try {
    const entry = { id, kind, origin, text, summary, setup, picture, time: Date.now() };
    localStorage.setItem(`${PREFIX}${kind}:${id}`, JSON.stringify(entry));
    const others = keptWork(kind).filter((other) => other.id !== id);
    const copies = others.filter((other) => other.text === text && other.origin === origin);
    const oldest = others.slice(MOST_OF_A_KIND - 1 + copies.length);
    [...copies, ...oldest].forEach(discard);
    return true;
  } catch {
    return false;
  }
}

/** @param {{kind: string, id: string}} work */
export function discard({ kind, id }) {
  localStorage.removeItem(`${PREFIX}${kind}:${id}`);
}

export function forgetEverything() {
  keysUnder("icegames:").forEach((key) => localStorage.removeItem(key));
}

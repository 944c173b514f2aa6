// Safari 15 lacks these methods of arrays.

/** @template T @param {T[]} items @returns {T | undefined} */
export const lastOf = (items) => items[items.length - 1];

/** A copy with one item changed. @template T @param {T[]} items @param {number} index @param {T} item */
export const withItem = (items, index, item) => items.map((old, at) => (at === index ? item : old));

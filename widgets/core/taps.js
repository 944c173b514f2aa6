const DOUBLE_TAP_MS = 400;
const FINGER_PX = 16;
/** What a tap may bring under the finger, and what must not happen twice. Undo and Next may be tapped quickly. */
const ONCE = ".ig-board, .ig-result, .ig-notice, .ig-once";

/** Not every touch screen counts taps in `event.detail`. @param {HTMLElement} root */
export function ignoreDoubleTaps(root) {
  let last = { timeStamp: -Infinity, clientX: 0, clientY: 0 };
  const judge = (/** @type {MouseEvent} */ event) => {
    const { timeStamp, clientX, clientY } = event;
    const near = Math.hypot(clientX - last.clientX, clientY - last.clientY) < FINGER_PX;
    // With no detail, it is a key or a screen reader.
    const isSecond = event.detail > 0 && near && timeStamp - last.timeStamp < DOUBLE_TAP_MS;
    last = { timeStamp, clientX, clientY };
    if (isSecond && /** @type {Element} */ (event.target).closest(ONCE)) event.stopPropagation();
  };
  root.addEventListener("click", judge, { capture: true });
}

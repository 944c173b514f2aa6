const DOUBLE_MS = 500;
const NEAR_PX = 24;

/**
 * A double click on one button never presses the button that takes its place.
 * Not every touch screen counts taps in `event.detail`, so this goes by time and place.
 * @param {HTMLElement} root
 */
export function ignoreSecondClicks(root) {
  let last = { time: -Infinity, x: 0, y: 0, label: "" };
  /** @param {MouseEvent} event */
  const look = (event) => {
    const label = /** @type {Element} */ (event.target).closest(".ig-button")?.textContent;
    if (!label || !event.detail) return; // Not a button, or pressed by a key.
    const { timeStamp: time, clientX: x, clientY: y } = event;
    const isSecond = time - last.time < DOUBLE_MS && Math.hypot(x - last.x, y - last.y) < NEAR_PX;
    if (isSecond && label !== last.label) event.stopPropagation();
    else last = { time, x, y, label };
  };
  root.addEventListener("click", look, true);
}

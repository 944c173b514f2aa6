// What styles need to know and Safari 15 cannot tell them: it has no container queries and no :focus-visible.

/** The class that an element has up to each width, in pixels. */
const WIDTHS = { "ig-tiny": 440, "ig-narrow": 600, "ig-snug": 640 };

/** @type {WeakSet<HTMLElement>} */
const measured = new WeakSet();

/**
 * Keeps `--ig-width` and the classes of `WIDTHS` true to the element's content box, before each paint.
 * @param {HTMLElement} element
 */
export function followWidth(element) {
  if (measured.has(element)) return;
  measured.add(element);
  let known = 0;
  const become = (/** @type {number} */ width) => {
    known = width;
    element.style.setProperty("--ig-width", `${width}px`);
    for (const [name, most] of Object.entries(WIDTHS)) element.classList.toggle(name, width <= most);
  };
  const observer = new ResizeObserver(([{ contentRect }]) => {
    if (!contentRect.width || contentRect.width === known) return;
    become(contentRect.width);
    // The height may change in turn, which the browser would report as a loop.
    observer.unobserve(element);
    requestAnimationFrame(() => observer.observe(element));
  });
  observer.observe(element);
  // A first drawing may measure itself before the observer has spoken.
  const { paddingLeft, paddingRight } = getComputedStyle(element);
  const width = element.clientWidth - parseFloat(paddingLeft) - parseFloat(paddingRight);
  if (width > 0) become(width);
}

/**
 * Gives `root` the class `ig-keyboard` while the focus inside it should show. If the browser cannot tell, it shows.
 * @param {HTMLElement} root
 */
export function followFocus(root) {
  const canTell = CSS.supports("selector(:focus-visible)");
  const show = (/** @type {boolean} */ shown) => root.classList.toggle("ig-keyboard", shown);
  root.addEventListener("focusin", ({ target }) => {
    show(target !== root && (!canTell || /** @type {Element} */ (target).matches(":focus-visible")));
  });
  root.addEventListener("focusout", () => show(false));
  const onKey = (/** @type {KeyboardEvent} */ { target, ctrlKey, metaKey, altKey }) => {
    if (target !== root && !ctrlKey && !metaKey && !altKey) show(true);
  };
  root.addEventListener("keydown", onKey, { capture: true });
}

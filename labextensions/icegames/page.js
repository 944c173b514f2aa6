// How a lesson's page looks and feels.

/** The class of a lesson whose pictures are about to come alive. */
export const WAKING = "icegames-waking";

const LESSON = "icegames-lesson";
const ROOM_FOR_A_SIDEBAR = 1400;
const PHONE = "(max-width: 760px)";
const DRAWING_MS = 2000;

/** @param {any} app @param {any} panel a view of a lesson */
export function dress(app, panel) {
  const href = new URL("lesson.css", import.meta.url).href;
  if (!document.querySelector(`link[href="${href}"]`)) {
    // Jupyter measures its side bars only when it is asked to.
    const refit = () => {
      for (let widget = panel; widget; widget = widget.parent) widget.fit();
    };
    const onload = () => app.restored.then(refit);
    document.head.append(Object.assign(document.createElement("link"), { rel: "stylesheet", href, onload }));
    matchMedia(PHONE).addEventListener("change", refit);
    if (innerWidth < ROOM_FOR_A_SIDEBAR) app.restored.then(() => app.shell.collapseLeft());
  }
  panel.addClass(LESSON);
  protectCells(panel.content);
}

/**
 * A double click or Enter would show the Markdown of read-only prose. On it and on folded code, a letter or
 * a digit typed by mistake would be a shortcut that changes cells.
 * @param {any} notebook
 */
function protectCells(notebook) {
  const cellOf = (/** @type {Event} */ { target }) =>
    notebook.widgets.find((/** @type {any} */ { node }) => node.contains(target));
  const isProse = (/** @type {any} */ cell) => cell?.model.type === "markdown" && cell.readOnly;
  const onDoubleClick = (/** @type {Event} */ event) => isProse(cellOf(event)) && event.stopPropagation();
  const onKey = (/** @type {KeyboardEvent} */ event) => {
    const cell = cellOf(event);
    if (!cell || event.ctrlKey || event.metaKey || event.altKey) return;
    const isTyping = event.key.length === 1;
    const isStray = isProse(cell)
      ? isTyping || (event.key === "Enter" && !event.shiftKey)
      : isTyping && cell.inputHidden && event.target === cell.node;
    if (isStray) event.stopPropagation();
  };
  notebook.node.addEventListener("dblclick", onDoubleClick, true);
  notebook.node.addEventListener("keydown", onKey, true);
}

/**
 * Keeps a cell's output from shrinking between its picture and its widget.
 * @param {HTMLElement} node
 * @returns {Promise<void>} once the widget is drawn, or has had time to be
 */
export function holdHeight(node) {
  node.style.minHeight = `${node.offsetHeight}px`;
  return new Promise((resolve) => {
    const release = () => {
      observer.disconnect();
      clearTimeout(timer);
      node.style.minHeight = "";
      resolve();
    };
    const timer = setTimeout(release, DRAWING_MS);
    const observer = new MutationObserver(() => node.querySelector(".ig-body") && release());
    observer.observe(node, { childList: true, subtree: true });
  });
}

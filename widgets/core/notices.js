// What any screen may have to say, above or below its own drawing.

import { button } from "./controls.js";
import { h } from "./dom.js";

/** @import {View} from "./widget.js" */

/**
 * Whether there are cells to run, as there are not in Voilà's page or in one with no Jupyter behind it.
 * @param {any} model
 */
export const isInNotebook = (model) => Boolean(model.widget_manager) && !document.body.dataset.voila;

/** @param {View} view */
export function kernelNotice({ kernel, model, state, t }) {
  if (kernel === "live") return null;
  const hasCell = isInNotebook(model);
  const text = t(hasCell ? `widget.${kernel}` : `widget.page_${kernel}`);
  return h(
    "div.ig-notice.ig-offline",
    { role: "alert" },
    h("div", {}, text, state.saved && ` ${t("widget.still_yours")}`),
    !hasCell && button(t("widget.reload"), () => location.reload(), { primary: true }),
  );
}

/** What was skipped or chosen in reading a file. @param {View} view */
export function notesNotice({ state: { notes }, t, send }) {
  if (!notes?.length) return null;
  const lines = notes.map((/** @type {string} */ note) => h("div", {}, note));
  return h(
    "div.ig-notice.ig-read-notes",
    { role: "status", style: "margin-top: 10px" },
    h("div", {}, lines),
    button(t("widget.dismiss"), () => send("dismiss_notes")),
  );
}

/** @param {View} view */
export function problemNotice({ state: { problem }, t, send }) {
  if (!problem) return null;
  const details =
    problem.details &&
    h("details", {}, h("summary", {}, t("widget.details")), h("pre", { tabindex: 0 }, problem.details));
  return h(
    "div.ig-notice.ig-problem",
    { role: "alert", after: keepInSight },
    h("div", {}, problem.text, details),
    problem.hasPart && button(t("widget.open_part"), () => send("open_part"), { primary: true }),
    button(t("widget.dismiss"), () => send("dismiss")),
  );
}

/** @type {WeakSet<HTMLElement>} */
const lifted = new WeakSet();

/**
 * Lifts a notice from the foot of its screen to the foot of what can be seen of that screen. It moves nothing
 * else. `position: sticky` would do this, but not inside the boxes that Jupyter and Voilà put around us.
 * @param {HTMLElement} notice
 */
function keepInSight(notice) {
  if (lifted.has(notice)) return;
  lifted.add(notice);
  const root = /** @type {HTMLElement} */ (notice.parentElement);
  const observer = new IntersectionObserver(([{ boundingClientRect, intersectionRect }]) => {
    const hidden = intersectionRect.height ? boundingClientRect.bottom - intersectionRect.bottom : 0;
    notice.style.transform = `translateY(${-Math.min(hidden, root.offsetHeight - notice.offsetHeight)}px)`;
  });
  const measure = () => {
    observer.disconnect();
    if (notice.isConnected) observer.observe(root);
    else document.removeEventListener("scroll", measure, true);
  };
  document.addEventListener("scroll", measure, true);
  measure();
}

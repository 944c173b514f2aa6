import { h } from "./dom.js";

/** @import {Child} from "./dom.js" */

/**
 * A disabled button keeps the focus, so that undoing to the start does not strand a keyboard user.
 * @param {Child} label
 * @param {() => void} action
 * @param {{disabled?: boolean, primary?: boolean, pressed?: boolean, icon?: string, title?: string}} [options]
 */
export function button(label, action, { disabled = false, primary = false, pressed, icon, title } = {}) {
  const props = {
    type: "button",
    class: { "ig-primary": primary },
    "aria-disabled": disabled || null,
    "aria-pressed": pressed,
    title,
    onclick: () => disabled || action(),
  };
  return h("button.ig-button", props, icon && h("span", { "aria-hidden": true }, icon), label);
}

/**
 * @param {string} label
 * @param {string | number} value
 * @param {[string | number, string][]} options values with their texts
 * @param {(value: string) => void} choose
 */
export function select(label, value, options, choose) {
  const onchange = (/** @type {Event} */ event) =>
    choose(/** @type {HTMLSelectElement} */ (event.target).value);
  const items = options.map(([option, text]) => h("option", { value: String(option) }, text));
  return field(label, h("select", { value: String(value), "aria-label": label, onchange }, items));
}

/** @param {string} label @param {Child} control */
export function field(label, control) {
  return h("label.ig-field", {}, h("span", {}, label), control);
}

/** @param {string} label @param {boolean} checked @param {(checked: boolean) => void} set */
export function checkbox(label, checked, set) {
  return h(
    "label.ig-check",
    {},
    h("input", { type: "checkbox", checked, onchange: () => set(!checked) }),
    label,
  );
}

/** @param {...Child} children */
export function row(...children) {
  return h("div.ig-row", {}, children);
}

/**
 * A line that screen readers announce whenever it changes.
 * @param {Child} text
 * @param {{busy?: boolean, tone?: "good" | "bad" | "end" | null}} [options]
 */
export function statusLine(text, { busy = false, tone = null } = {}) {
  const spinner = busy && h("span.ig-spinner", { "aria-hidden": true });
  return h("div.ig-status", { role: "status", "data-tone": tone }, spinner, h("span", {}, text));
}

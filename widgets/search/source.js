import { h } from "../core/dom.js";

/** @import {View} from "../core/widget.js" */

const TOKENS = /("[^"]*"|\b(?:def|if|elif|else|for|in|while|return|break|continue|and|or|not|is|None)\b)/;

/** @param {string} text */
function coloured(text) {
  return text
    .split(TOKENS)
    .map((part, at) =>
      at % 2 ? h(part.startsWith('"') ? "span.ig-string" : "span.ig-keyword", {}, part) : part,
    );
}

/**
 * Python source, with the line that is running marked and kept in sight.
 * @param {View} view @param {[number, string][]} lines @param {number} current
 */
export function sourceView({ t, local }, lines, current) {
  const follow = (/** @type {HTMLElement} */ frame) => {
    const line = /** @type {HTMLElement | null} */ (frame.querySelector('[aria-current="true"]'));
    if (!line || !frame.clientHeight || local.sourceLine === line.textContent) return;
    local.sourceLine = line.textContent;
    const top = line.offsetTop - frame.scrollTop;
    if (top < 40 || top + line.offsetHeight > frame.clientHeight - 20)
      frame.scrollTop = line.offsetTop - frame.clientHeight / 2;
  };
  const rows = lines.map(([number, text]) => {
    const indent = text.length - text.trimStart().length;
    return h(
      "div",
      { "aria-current": number === current, style: `--indent: ${indent / 2}ch` },
      coloured(text.trim() || " "),
    );
  });
  return h(
    "div.ig-source",
    {
      role: "group",
      tabindex: 0,
      "aria-label": t("stepper.source"),
      after: (/** @type {HTMLElement} */ frame) => requestAnimationFrame(() => follow(frame)),
    },
    rows,
  );
}

// ProgressPanel.

import { button, row } from "../core/controls.js";
import { h } from "../core/dom.js";
import { download, sendFile, when } from "../core/saving.js";
import { forgetEverything, keptWork } from "../core/shelf.js";
import { defineWidget } from "../core/widget.js";
import { SHELF_CHANGED, UNNAMED, keepProgress, parcel, refused } from "./keeper.js";

/** @import {View} from "../core/widget.js" */

/** @type {Record<string, string>} */
const SYMBOLS = { solved: "✓", predicted: "✓", shown: "–", tried: "…" };
const MOST_OFFERS = 3;

/** @param {View} view */
function whoIsIt(view) {
  const { state, local, t, send } = view;
  if (state.name) {
    local.typed = "";
    return [h("strong.ig-learner", {}, state.name), button(t("course.someone_else"), () => send("leave"))];
  }
  const confirm = () => send("name", { name: local.typed ?? "" });
  return [
    h("input", {
      type: "text",
      "aria-label": t("course.your_name"),
      placeholder: t("course.your_name"),
      autocomplete: "off",
      value: local.typed ?? "",
      oninput: (/** @type {Event} */ event) =>
        view.redraw({ typed: Reflect.get(event.target ?? {}, "value") }),
      onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && confirm(),
    }),
    button(t("course.thats_me"), confirm, { primary: true }),
  ];
}

/** The learners whom this browser knows, and work that was left without a name. @param {View} view */
function offers(view) {
  const { state, t, send } = view;
  const others = keptWork("progress").filter((work) => work.id !== state.saved.id);
  const names = new Map(
    others.filter((work) => work.kind !== UNNAMED).map((work) => [work.kind, work.setup]),
  );
  const known = state.name
    ? []
    : [...names.values()].map((name) => button(name, () => send("name", { name })));
  const unnamed = others
    .filter((work) => work.kind === UNNAMED && state.gathered[work.id] !== work.time)
    .map((work) =>
      button(`${work.summary} · ${when(view, work)}`, () => send("gather", parcel(state, work))),
    );
  const line = (/** @type {string} */ key, /** @type {any[]} */ buttons) =>
    buttons.length > 0 && h("div.ig-shelf", {}, row(h("span.ig-note", {}, t(key)), buttons));
  return [line("course.carry_on", known), line("course.unnamed", unnamed.slice(0, MOST_OFFERS))];
}

/** @param {View} view */
function handIn(view) {
  const { name } = view.state;
  view.redraw({ nameWanted: !name });
  // With no kernel a name can no longer be given, and the work must still get out.
  if (!name && view.kernel === "live") return view.root.querySelector("input")?.focus();
  download(view, ["progress", ...(name.match(/[\p{L}\p{N}]+/gu) ?? [])].join("-"));
}

/** @param {View} view */
function more(view) {
  const { state, local, t, send } = view;
  const picker = () => /** @type {HTMLInputElement} */ (view.root.querySelector("[type=file]"));
  const openPicked = async () => {
    for (const file of [...(picker().files ?? [])]) await sendFile(view, file);
    picker().value = "";
  };
  const forget = () => {
    if (local.sure) {
      forgetEverything();
      send("leave");
    }
    view.redraw({ sure: !local.sure });
  };
  return h(
    "div.ig-stack",
    {},
    state.lessons.length > 0 && h("p.ig-note", {}, state.lessons.join(" · ")),
    h("textarea.ig-record", {
      "aria-label": t("widget.record"),
      rows: 5,
      readonly: true,
      value: state.saved.text,
    }),
    row(
      button(t("widget.open_file"), () => picker().click()),
      button(t(local.sure ? "widget.forget_sure" : "widget.forget"), forget),
      h("input", { type: "file", hidden: true, onchange: openPicked }),
    ),
  );
}

/** @param {View} view */
function draw(view) {
  const { state, local, t } = view;
  const steps = state.steps.map((/** @type {{title: string, status: string}} */ { title, status }) =>
    h("span", { "data-status": status, title: `${title} (${t(`course.${status}`)})` }, SYMBOLS[status]),
  );
  const warning = (/** @type {string} */ key) => h("p.ig-warning", { role: "alert" }, t(key));
  return [
    h(
      "div.ig-course-card.ig-stack",
      { role: "group", "aria-label": t("course.progress") },
      row(
        whoIsIt(view),
        h("span.ig-steps", { "aria-hidden": true }, steps),
        h("span.ig-note", { role: "status" }, state.status),
        button(t("course.download"), () => handIn(view), { primary: state.binder }),
        button(t("course.more"), () => view.redraw({ open: !local.open, sure: false }), {
          pressed: !!local.open,
        }),
      ),
      offers(view),
      local.nameWanted && !state.name && warning("course.name_first"),
      refused.has(state.saved.id) && warning("widget.not_kept"),
      state.binder && warning("course.binder"),
      local.open && more(view),
    ),
  ];
}

/** @param {View} view */
function start(view) {
  for (const name of ["storage", SHELF_CHANGED])
    window.addEventListener(name, () => view.redraw(), { signal: view.signal });
}

export default { initialize: keepProgress, ...defineWidget("progress", draw, { start }) };

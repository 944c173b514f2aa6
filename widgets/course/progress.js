// ProgressPanel.

import { button, row } from "../core/controls.js";
import { h } from "../core/dom.js";
import { download, sendFile, when } from "../core/saving.js";
import { forgetEverything, keptWork } from "../core/shelf.js";
import { defineWidget } from "../core/widget.js";
import { ignoreDoubleTaps } from "../core/taps.js";
import { SHELF_CHANGED, UNNAMED, idsOf, keepProgress, parcel, refused, shareAnId } from "./keeper.js";
import { followOwner } from "./owner.js";

/** @import {Kept} from "../core/shelf.js" */
/** @import {Model, View} from "../core/widget.js" */

/** @type {Record<string, string>} */
const SYMBOLS = { solved: "✓", predicted: "✓", shown: "–", tried: "…" };
const MOST_OFFERS = 3;

/** Alike for names that differ only in case, accents, spaces or punctuation. @param {string} name */
function nameKey(name) {
  const plain = name.toLowerCase().normalize("NFKD").replace(/œ/g, "oe").replace(/æ/g, "ae");
  return plain.replace(/[\u0300-\u036f\s\p{P}`ʼʻ]/gu, "") || name;
}

/** The copies of each other learner whom this browser knows, the newest first. @param {View} view */
function knownLearners({ state }) {
  const same = (/** @type {Kept} */ one, /** @type {Kept} */ other) =>
    idsOf(one).length + idsOf(other).length > 0
      ? shareAnId(one, other)
      : nameKey(one.setup) === nameKey(other.setup);
  /** @type {Kept[][]} */
  const learners = [];
  for (const work of keptWork("progress")) {
    if (work.kind === UNNAMED || shareAnId(work, state.saved) || state.gathered[work.id] === work.time)
      continue;
    const copies = learners.find((copies) => copies.some((copy) => same(copy, work)));
    if (copies) copies.push(work);
    else learners.push([work]);
  }
  return learners;
}

/** @param {View} view @param {string} name */
function namesakes(view, name) {
  return knownLearners(view).filter(([work]) => nameKey(work.setup) === nameKey(name));
}

/** @param {View} view @param {Kept[]} copies @param {boolean} detailed */
function claimButton(view, copies, detailed) {
  const [work] = copies;
  const label = detailed ? `${work.setup} · ${work.summary} · ${when(view, work)}` : work.setup;
  return button(label, () => copies.forEach((copy) => view.send("gather", parcel(view.state, copy))));
}

/** @param {View} view @param {string} key @param {any[]} buttons */
function offerLine({ t }, key, buttons) {
  return buttons.length > 0 && h("div.ig-shelf", {}, row(h("span.ig-note", {}, t(key)), buttons));
}

/** @param {View} view @param {string} field where `local` holds the text @param {() => void} confirm */
function nameBox(view, field, confirm) {
  return h("input", {
    type: "text",
    "aria-label": view.t("course.your_name"),
    placeholder: view.t("course.your_name"),
    autocomplete: "off",
    autocapitalize: "words",
    autocorrect: "off",
    spellcheck: "false",
    value: view.local[field],
    oninput: (/** @type {Event} */ event) =>
      view.redraw({ [field]: Reflect.get(event.target ?? {}, "value"), asking: false }),
    onkeydown: (/** @type {KeyboardEvent} */ event) => event.key === "Enter" && confirm(),
  });
}

/** @param {View} view */
function signedIn(view) {
  const { state, t, send } = view;
  const correct = () => {
    view.redraw({ corrected: state.name });
    view.root.querySelector("input")?.focus();
  };
  return [
    h("strong.ig-learner", {}, state.name),
    button(t("course.rename"), correct, { icon: "✎" }),
    button(t("course.someone_else"), () => send("leave")),
  ];
}

/** @param {View} view */
function correction(view) {
  const { state, local, t, send } = view;
  const close = () => view.redraw({ corrected: null });
  const rename = () =>
    local.corrected.trim() === state.name ? close() : send("rename", { name: local.corrected });
  return [
    nameBox(view, "corrected", rename),
    button(t("course.thats_me"), rename, { primary: true }),
    button(t("course.cancel"), close),
  ];
}

/** @param {View} view */
function whoIsIt(view) {
  const { state, local, t, send } = view;
  if (local.name !== state.name)
    Object.assign(local, { name: state.name, typed: "", corrected: null, asking: false });
  if (state.name) return local.corrected === null ? signedIn(view) : correction(view);
  const confirm = () =>
    namesakes(view, local.typed).length > 0
      ? view.redraw({ asking: true })
      : send("name", { name: local.typed });
  return [nameBox(view, "typed", confirm), button(t("course.thats_me"), confirm, { primary: true })];
}

/** A name that is known here is asked about, since two learners may share it. @param {View} view */
function whoItMayBe(view) {
  const { local, t, send } = view;
  if (!local.asking) {
    const learners = knownLearners(view);
    const names = learners.map(([work]) => nameKey(work.setup));
    const shared = names.map((name) => names.indexOf(name) !== names.lastIndexOf(name));
    const buttons = learners.map((copies, index) => claimButton(view, copies, shared[index]));
    return offerLine(view, "course.carry_on", buttons);
  }
  const same = namesakes(view, local.typed).map((copies) => claimButton(view, copies, true));
  const another = button(t("course.namesake"), () => send("name", { name: local.typed }));
  return h("div", { role: "alert" }, offerLine(view, "course.is_it_you", [...same, another]));
}

/** Work begun separately under the learner's name. @param {View} view */
function sameName(view) {
  const same = namesakes(view, view.state.name).map((copies) => claimButton(view, copies, true));
  return offerLine(view, "course.same_name", same);
}

/** The learners whom this browser knows, and work that was left without a name. @param {View} view */
function offers(view) {
  const { state, send } = view;
  const others = keptWork("progress").filter((work) => work.id !== state.saved.id);
  const unnamed = others
    .filter((work) => work.kind === UNNAMED && state.gathered[work.id] !== work.time)
    .map((work) =>
      button(`${work.summary} · ${when(view, work)}`, () => send("gather", parcel(state, work))),
    );
  return [!state.name && whoItMayBe(view), offerLine(view, "course.unnamed", unnamed.slice(0, MOST_OFFERS))];
}

/** @param {View} view */
function handIn(view) {
  const { name } = view.state;
  view.redraw({ nameWanted: !name });
  // With no kernel a name can no longer be given, and the work must still get out.
  if (!name && view.kernel === "live") return view.root.querySelector("input")?.focus();
  download(view);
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
    state.name && sameName(view),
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
      "div.ig-course-card.ig-stack.ig-once",
      { role: "group", "aria-label": t("course.progress") },
      h("div.ig-row.ig-identity", { key: state.name }, whoIsIt(view)),
      row(
        h(
          "div.ig-steps-done",
          {},
          h("span.ig-steps", { "aria-hidden": true }, steps),
          h("span.ig-note", { role: "status" }, state.status),
        ),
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
  ignoreDoubleTaps(view.root);
  for (const name of ["storage", SHELF_CHANGED])
    window.addEventListener(name, () => view.redraw(), { signal: view.signal });
}

/** @param {{model: Model, signal: AbortSignal}} context */
function initialize(context) {
  keepProgress(context);
  followOwner(context);
}

export default { initialize, ...defineWidget("progress", draw, { start }) };

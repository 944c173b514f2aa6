// The browser side of SavingScreen. Copying and downloading need no kernel.

import { button, row } from "./controls.js";
import { h } from "./dom.js";
import { forgetEverything, keep, keptWork } from "./shelf.js";

/** @import {View} from "./widget.js" */
/** @import {Kept} from "./shelf.js" */

/**
 * Offers back what an earlier widget like this one left, until this one has work of its own.
 * @param {View} view
 */
export function resumeOffer(view) {
  const { local, t } = view;
  const { kind, id, origin, blank } = view.state.saved;
  if (!("offer" in local))
    local.offer = keptWork(kind).find((work) => work.origin === origin && work.id !== id);
  if (!blank) local.offer = null;
  if (!local.offer) return null;
  return h(
    "div.ig-notice.ig-offer",
    {},
    h("div", {}, t("widget.offer", { summary: local.offer.summary, time: when(view, local.offer) })),
    button(t("widget.resume"), () => reopen(view, local.offer), { primary: true }),
    button(t("widget.no_thanks"), () => view.redraw({ offer: null })),
  );
}

/**
 * Copy, download and open. Drawing it also keeps the work in the browser.
 * @param {View} view
 */
export function savePanel(view) {
  const { local, t } = view;
  const { saved } = view.state;
  if (local.seenText !== saved.text || local.seenSetup !== saved.setup) {
    Object.assign(local, { seenText: saved.text, seenSetup: saved.setup, draft: null, saveNote: "" });
    local.storageFailed = !saved.blank && !keep(saved);
  }
  const open = Boolean(local.saveOpen) || view.kernel !== "live";
  const ontoggle = (/** @type {Event} */ event) =>
    view.redraw({ saveOpen: /** @type {HTMLDetailsElement} */ (event.target).open, sure: false });
  return h(
    "div.ig-saving",
    {},
    local.storageFailed && h("p.ig-note", { role: "alert" }, t("widget.not_kept")),
    h(
      "details.ig-panel",
      { open, ontoggle },
      h("summary", {}, t("widget.save_title")),
      open && contents(view),
    ),
  );
}

/** @param {View} view */
function contents(view) {
  const { local, t } = view;
  const { saved } = view.state;
  const picker = () => /** @type {HTMLInputElement} */ (view.root.querySelector(".ig-saving input"));
  const openPicked = async () => {
    const [file] = picker().files ?? [];
    if (file) await sendFile(view, file);
    picker().value = "";
  };
  return [
    h("textarea.ig-record", {
      "aria-label": t("widget.record"),
      rows: 6,
      spellcheck: "false",
      value: local.draft ?? saved.text,
      oninput: (/** @type {Event} */ event) =>
        view.redraw({ draft: Reflect.get(event.target ?? {}, "value") }),
    }),
    row(
      button(t("widget.copy"), () => copy(view)),
      button(t("widget.download"), () => download(view)),
      button(t("widget.open_file"), () => picker().click()),
      button(t("widget.open_text"), () => sendFile(view, new Blob([local.draft])), {
        disabled: !local.draft,
      }),
      h("input", { type: "file", hidden: true, onchange: openPicked }),
      h("span.ig-note", { "aria-live": "polite" }, local.saveNote),
    ),
    shelfList(view),
  ];
}

/** @param {View} view */
function shelfList(view) {
  const { local, t } = view;
  const others = keptWork(view.state.saved.kind).filter((work) => work.id !== view.state.saved.id);
  const forget = () => {
    if (!local.sure) return view.redraw({ sure: true });
    forgetEverything();
    view.redraw({ sure: false, offer: null, saveNote: t("widget.forgotten") });
  };
  const items = others.map((work) =>
    button(`${work.summary} · ${when(view, work)}`, () => reopen(view, work)),
  );
  return [
    items.length > 0 && h("div.ig-shelf", {}, h("span.ig-note", {}, t("widget.kept")), row(items)),
    row(button(t(local.sure ? "widget.forget_sure" : "widget.forget"), forget)),
  ];
}

/** @param {View} view @param {Kept} work */
export function when(view, work) {
  return new Date(work.time).toLocaleString(view.state.language, { dateStyle: "medium", timeStyle: "short" });
}

/** @param {View} view @param {Kept} work */
function reopen(view, work) {
  return sendFile(view, new Blob([work.text]), work.setup);
}

/** @param {View} view @param {Blob} file */
export async function sendFile(view, file, setup = "") {
  // One byte past the limit is enough for Python to refuse the file.
  const bytes = new Uint8Array(await file.slice(0, view.state.saved.limit + 1).arrayBuffer());
  view.send("open", { data: btoa(Array.from(bytes, (byte) => String.fromCharCode(byte)).join("")), setup });
}

/** @param {View} view */
async function copy(view) {
  view.redraw({ draft: null });
  try {
    await navigator.clipboard.writeText(view.state.saved.text);
    view.redraw({ saveNote: view.t("widget.copied") });
  } catch {
    // Browsers keep the clipboard from pages served over plain HTTP, as a classroom's often is.
    /** @type {HTMLTextAreaElement} */ (view.root.querySelector(".ig-record")).select();
    view.redraw({ saveNote: view.t(document.execCommand("copy") ? "widget.copied" : "widget.copy_by_hand") });
  }
}

/** @param {View} view @param {string} [name] of the file, after "icegames-" */
export function download(view, name = view.state.saved.kind) {
  const { text } = view.state.saved;
  const link = document.createElement("a");
  link.href = URL.createObjectURL(new Blob([text], { type: "text/plain;charset=utf-8" }));
  link.download = `icegames-${name}.txt`;
  link.click();
  setTimeout(() => URL.revokeObjectURL(link.href), 10_000);
}

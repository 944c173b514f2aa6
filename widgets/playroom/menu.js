// The head of the page that `icegames play` serves, and its list of lessons.

import { h } from "../core/dom.js";
import { keep, keptWork } from "../core/shelf.js";
import { defineWidget } from "../core/widget.js";
import { icon } from "./icons.js";
import { dressPage } from "./page.js";

/** @import {View} from "../core/widget.js" */

// The room and the language belong to the browser, not to a person: signing out must not close the lesson.
const KIND = "playroom";

/** @param {"room" | "language"} id */
const remembered = (id) => keptWork(KIND).find((work) => work.id === id)?.text ?? "";

/** @param {"room" | "language"} id @param {string} text */
const remember = (id, text) => keep({ kind: KIND, id, origin: id, text, summary: "", setup: "" });

/** @param {View} view @param {string} room */
function enter(view, room) {
  view.send("enter", { room });
  view.redraw({ wanted: room });
}

/** @param {View} view @param {string} room @param {import("../core/dom.js").Child} sign */
const signOrSpinner = ({ local }, room, sign) =>
  local.wanted === room ? h("span.ig-spinner", { "aria-hidden": true }) : sign;

/** @param {View} view */
function doors(view) {
  return view.state.doors.map(
    (/** @type {{room: string, title: string, open: boolean}} */ { room, title, open }) =>
      h(
        "button.ig-door",
        { type: "button", "aria-current": open ? "page" : null, onclick: () => enter(view, room) },
        signOrSpinner(view, room, icon(room)),
        h("span", {}, title),
      ),
  );
}

/** The device's own list, unseen over a globe. @param {View} view */
function languageSwitch({ state, t, send }) {
  const onchange = (/** @type {Event} */ event) => {
    const language = /** @type {HTMLSelectElement} */ (event.target).value;
    remember("language", language);
    send("speak", { language });
  };
  const options = state.languages.map((/** @type {string[]} */ [code, name]) =>
    h("option", { value: code, lang: code }, name),
  );
  return h(
    "div.ig-language",
    {},
    h("select", { "aria-label": t("playroom.language"), value: state.language, onchange }, options),
    h("span.ig-door", { "aria-hidden": true }, icon("language"), h("span", {}, state.language.toUpperCase())),
  );
}

/** @param {View} view */
function lessonList(view) {
  /** @param {{room: string, number: number, title: string, question: string}} lesson */
  const card = ({ room, number, title, question }) =>
    h(
      "button.ig-lesson-card",
      { type: "button", onclick: () => enter(view, room) },
      h("span.ig-lesson-number", {}, signOrSpinner(view, room, number)),
      h("span", {}, h("strong", {}, title), " ", question),
    );
  return h(
    "section.ig-lesson-list.ig-stack",
    {},
    h("h1", {}, view.t("playroom.lessons")),
    h("p", {}, view.t("playroom.lessons_invitation")),
    view.state.lessons.map(card),
    h("p.ig-note", {}, view.t("playroom.more_lessons")),
  );
}

/** @param {View} view */
function draw(view) {
  const { state, local, t } = view;
  if (local.wanted === state.room || state.problem) local.wanted = null;
  if (state.room && state.room !== local.room) {
    remember("room", state.room);
    if (local.room) view.root.scrollIntoView();
    local.room = state.room;
  }
  dressPage(view);
  return [
    h(
      "header.ig-head",
      {},
      h("strong.ig-brand", {}, "icegames"),
      h("nav", { "aria-label": t("playroom.games") }, doors(view)),
      languageSwitch(view),
    ),
    state.lessons && lessonList(view),
  ];
}

/** @param {View} view */
function start(view) {
  const followLink = (/** @type {MouseEvent} */ event) => {
    const link = /** @type {Element} */ (event.target).closest(".ig-prose [data-room]");
    if (!(link instanceof HTMLElement) || !link.closest(".ig-playroom")?.contains(view.root)) return;
    event.preventDefault();
    enter(view, link.dataset.room ?? "");
  };
  document.addEventListener("click", followLink, { signal: view.signal });
  view.send("arrive", { room: remembered("room"), language: remembered("language") });
}

export default defineWidget("menu", draw, { start });

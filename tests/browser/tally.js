// The browser side of test_shared_parts.py's Tally.

import { button } from "../../widgets/core/controls.js";
import { h } from "../../widgets/core/dom.js";
import { guestView } from "../../widgets/core/guest.js";
import { setMemoOwner } from "../../widgets/core/memo.js";
import { resultView } from "../../widgets/core/result.js";
import { resumeOffer, savePanel } from "../../widgets/core/saving.js";
import { defineWidget } from "../../widgets/core/widget.js";

const picture = (count) => h("b", {}, "|".repeat(count));

const tally = defineWidget("tally", (view) => [
  view.state.saved && resumeOffer(view, picture),
  h("p.count", {}, view.state.count),
  ["add", "anew", "fail", "invite", "close_guest"].map((name) => button(name, () => view.send(name))),
  ["Ana", "Rui", ""].map((name) => button(`I am ${name || "nobody"}`, () => setMemoOwner(name))),
  view.state.count === 3 && resultView({ headline: "You win", reason: "Three.", won: true }),
  guestView(view, tally),
  view.state.saved && [h("div", { style: "height: 1500px" }), savePanel(view, picture)],
]);

export default tally;

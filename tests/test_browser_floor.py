"""The check that keeps our browser code to what old tablets have. `make check` runs it on widgets/."""

import json
import re
import subprocess
from pathlib import Path

import pytest

from icegames.locale import speaking, tr

ROOT = Path(__file__).parents[1]
TOO_NEW = {
    "container.css": "@container (max-width: 600px) { a { color: red } }",
    "unit.css": "a { width: clamp(1px, 2cqw, 3px) }",
    "viewport.css": "a { height: 100dvh }",
    "has.css": "a:has(b) { color: red }",
    "focus.css": "a:is(:hover, :focus-visible) { color: red }",
    "mix.css": "a { --tint: color-mix(in srgb, red, blue) }",
    "select.css": "a { user-select: none }",
    "value.css": "a { overflow: clip }",
    "flex.css": "a { display: flex; align-self: start }",
    "nesting.css": "a { & b { color: red } }",
    "range.css": "@media (width < 600px) { a { color: red } }",
    "at.js": "export const last = (state) => state.moves.at(-1);",
    "with.js": "export const other = [1].with(0, 2);",
    "find.js": "export const last = (state) => state.findLast(Boolean);",
    "static.js": "export const either = AbortSignal.any([]);",
    "global.js": "export const copy = structuredClone({});",
    "element.js": 'document.createElement("dialog").showModal();',
    "lookbehind.js": "export const after = /(?<=a)b/;",
    "await.js": "export const one = await 1;",
    "block.js": "export class A { static {} }",
}
OLD_ENOUGH = {
    "fine.css": "a:where(.b) { -webkit-user-select: none; user-select: none; aspect-ratio: 1; cursor: grab }",
    "fine.js": "export const f = async (state) => (await state.at) ?? [1].flat().includes(state.with);",
}


@pytest.mark.slow
def test_the_check_names_each_planted_feature_and_nothing_else(tmp_path):
    for name, text in (TOO_NEW | OLD_ENOUGH).items():
        (tmp_path / name).write_text(text)
    script = ROOT / "scripts/check_browser_floor.mjs"
    result = subprocess.run(["node", script, tmp_path], capture_output=True, text=True)
    named = {Path(line.split(":1: ")[0]).name for line in result.stdout.splitlines()}
    assert (result.returncode, named, result.stderr) == (1, set(TOO_NEW), "")


@pytest.mark.parametrize("language", ["en", "fr"])
def test_the_notices_the_manual_and_the_check_name_the_same_floors(language):
    def read(name):
        return (ROOT / name).read_text(encoding="utf-8")

    checked = json.loads(read("package.json"))["oldestBrowsers"]
    with speaking(language):
        ours, jupyters = (
            re.findall(r"\d+(?:\.\d)?", tr(f"widget.too_old{end}")) for end in ("", "_for_jupyter")
        )
    assert ours == [checked["safari"], checked["chrome"], checked["firefox"]]
    for floors in (ours, jupyters):
        assert f"| {' | '.join(floors)} |" in read("docs/classroom.md")

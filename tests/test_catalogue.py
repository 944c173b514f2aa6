import re
import tomllib
from pathlib import Path
from string import Formatter

import pytest

import icegames
from icegames.locale import CATALOGUE, format_number, speaking, tr

ROOT = Path(__file__).parents[1]


def catalogue(language):
    files = (CATALOGUE / language).glob("*.toml")
    return {path.stem: tomllib.loads(path.read_text(encoding="utf-8")) for path in files}


AREAS = catalogue("en")


def fields(text):
    forms = text.values() if isinstance(text, dict) else [text]
    return {name for form in forms for _, name, _, _ in Formatter().parse(form) if name}


@pytest.mark.parametrize("area", sorted(set(AREAS) - {"language"}))
def test_both_languages_say_everything_with_the_same_fields(area):
    french = catalogue("fr")[area]
    assert set(french) == set(AREAS[area])
    for name, entry in AREAS[area].items():
        assert entry and french[name], name
        assert fields(entry) == fields(french[name]), name


def test_every_key_in_the_source_is_in_the_catalogue():
    use = re.compile(r"""\b(?:t|tr|Message|\w+Error|IllegalMove|OutOfBudget)\(\s*"(\w+)\.(\w+)\"""")
    sources = [*ROOT.glob("icegames/**/*.py"), *ROOT.glob("widgets/**/*.js")]
    keys = {key for path in sources for key in use.findall(path.read_text(encoding="utf-8"))}
    assert len(keys) > 100
    assert not [(area, name) for area, name in keys if name not in AREAS.get(area, {})]


def test_plurals_and_numbers_follow_the_language():
    assert (tr("play.summary", board="6x5", count=0), format_number(1234.5, 1)) == (
        "6x5 board, 0 moves",
        "1,234.5",
    )
    with speaking("fr_CA"):
        assert tr("play.summary", board="6x5", count=0) == "plateau 6x5, 0 coup"
        assert format_number(1234.5, 1) == "1\u202f234,5"


def test_an_unknown_language_is_refused():
    with pytest.raises(icegames.SettingError, match="'de'"):
        icegames.set_language("de")

import shutil

from icegames.commands import lab
from icegames.resources import LESSONS


def test_learners_get_the_notebooks_and_not_the_answers(tmp_path):
    lab.copy_lessons(tmp_path)
    assert {path.suffix for path in tmp_path.rglob("*") if path.is_file()} == {".ipynb"}
    assert not (tmp_path / "source").exists()


def test_english_stands_in_for_a_missing_lesson_and_its_links_still_lead_somewhere(tmp_path, monkeypatch):
    ours = shutil.copytree(LESSONS, tmp_path / "ours", ignore=shutil.ignore_patterns("source", "02-exemple*"))
    monkeypatch.setattr(lab, "LESSONS", ours)
    lab.copy_lessons(tmp_path / "class")
    french = {path.name: path.read_text(encoding="utf-8") for path in (tmp_path / "class/fr").iterdir()}
    assert len(french) == 13 and "01-jouer.ipynb" in french
    assert "](03-gagne-ou-perdu.ipynb)" in french["02-rulebook-example.ipynb"]

import csv

import openpyxl
import pytest

from icegames.cli import main
from tests.course.test_progress import SAMPLE


@pytest.fixture
def folder(tmp_path):
    (tmp_path / "zoe.txt").write_text(SAMPLE, encoding="cp1252")
    (tmp_path / "later").mkdir()
    later = "icegames progress, format 1\nName: ZOE LEFEVRE\nLesson 1, plan: solved, tries 1, hints 0"
    (tmp_path / "later/zoe.txt").write_text(later + "\nLesson 40, new: tried, tries 1, hints 0")
    (tmp_path / "sly.txt").write_text(SAMPLE.replace("Zoé Lefèvre", "=1+1"))
    (tmp_path / "photo.png").write_bytes(b"\x89PNG\x00\x00\x00\x81")
    return tmp_path


def test_a_class_becomes_a_workbook_with_one_row_for_each_learner(folder, capsys):
    assert main(["report", str(folder)]) == 0
    book = openpyxl.load_workbook(folder / "icegames-report.xlsx")
    headings, sly, zoe = book["Class"].values
    assert headings[:3] == ("Name", "Solved (self-reported)", "Lesson 1 (out of 7)")
    assert sly[:5] == ("=1+1", 3, 2, None, 1) and book["Class"]["A2"].data_type == "s"
    assert zoe[1:3] == (4, 3) and zoe[-1] == "later/zoe.txt, zoe.txt"
    assert ("=1+1", 1, "A plan that cannot fail", "solution seen", 3, 2) in book["Exercises"].values
    printed = capsys.readouterr()
    assert "photo.png" in printed.err and "photo.png" in book["Notes"]["A4"].value
    assert "self-reported" in printed.out and "self-reported" in book["Notes"]["A2"].value


def test_a_french_csv_has_semicolons_and_no_formula(folder):
    assert main(["report", str(folder), "--csv", "--language", "fr"]) == 0
    with (folder / "icegames-report.csv").open(encoding="utf-8-sig", newline="") as file:
        rows = list(csv.reader(file, delimiter=";"))
    assert rows[0][:2] == ["Nom", "Résolus (déclaratif)"] and rows[1][:2] == ["'=1+1", "3"]


def test_a_report_overwrites_neither_the_last_one_nor_a_learner_s_file(folder, capsys):
    (folder / "icegames-report.xlsx").write_text("marks")
    assert main(["report", str(folder)]) == 0
    assert (folder / "icegames-report.xlsx").read_text() == "marks"
    assert (folder / "icegames-report-2.xlsx").exists() and "icegames-report" not in capsys.readouterr().err
    assert main(["report", str(folder), "-o", str(folder / "zoe.txt")]) == 1
    assert (folder / "zoe.txt").read_text(encoding="cp1252") == SAMPLE


def test_files_with_no_name_stay_apart(tmp_path):
    for name in "ab":
        (tmp_path / name).write_text(SAMPLE.replace("Zoé Lefèvre", ""))
    assert main(["report", str(tmp_path), "-o", str(tmp_path / "class.xlsx")]) == 0
    rows = list(openpyxl.load_workbook(tmp_path / "class.xlsx")["Class"].values)
    assert [row[0] for row in rows[1:]] == ["No name (a)", "No name (b)"]


def test_an_empty_or_missing_folder_is_an_error(tmp_path, capsys):
    assert main(["report", str(tmp_path)]) == main(["report", str(tmp_path / "nowhere")]) == 1
    errors = capsys.readouterr().err
    assert "No progress file" in errors and "nowhere" in errors and not list(tmp_path.iterdir())

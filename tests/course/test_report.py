import csv
import io
import zipfile

import openpyxl
import pytest

from icegames.cli import main
from icegames.course import spreadsheet
from icegames.course.gradebook import Gradebook
from icegames.course.hand_ins import HandIn, hand_ins
from icegames.course.progress import Entry, Progress, Status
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


def work(name, exercise, ids="", renamed=0):
    """A file with one exercise of lesson 1 solved. Each hexadecimal digit of `ids` makes an id."""
    ids = frozenset(f"k{digit * 12}" for digit in ids)
    text = Progress(name, {(1, exercise): Entry(Status.SOLVED, 1)}, ids, renamed).to_text()
    return text if ids else text.replace("format 2", "format 1").removesuffix("[end]\n")


def rows_and_remarks(files):
    book = Gradebook(files)
    return [tuple(row[:2]) for row in book.summary()[1:]], "\n".join(book.remarks)


@pytest.mark.parametrize(
    ("texts", "rows", "remark"),
    [
        ([work("Léa", "trap", "a"), work("Léa", "plan", "a")], [("Léa", 2)], ""),
        ([work("Léa", "trap", "a"), work("Léa", "plan", "b")], [("Léa", 1), ("Léa (2)", 1)], "may be one"),
        ([work("Léa", "trap", "a"), work("Léa", "plan", "b"), work("Léa", "middle", "ab")], [("Léa", 3)], ""),
        ([work("Lae", "trap", "a"), work("Léa Roy", "plan", "a", 1)], [("Léa Roy", 2)], "name was changed"),
        ([work("Léa", "trap", "a"), work("Tom", "trap", "a")], [("Léa", 1), ("Tom", 1)], "copied or edited"),
        ([work("Léa", "trap"), work("Léa", "plan")], [("Léa", 2)], "by name alone"),
        ([work("Léa Roy", "trap"), work("Léa Roy", "trap", "a")], [("Léa Roy", 1)], ""),
        ([work("Léa Roy", "trap"), work("Léa Roy", "plan", "a")], [("Léa Roy", 2)], "by name alone"),
        ([work("A-É N’Dour", "trap"), work("a e n'dour", "plan")], [("A-É N’Dour", 2)], "by name alone"),
        (
            [work("Léa", "trap", "a"), work("Léa", "plan", "b"), work("Léa", "middle")],
            [("Léa", 1), ("Léa (2)", 1), ("Léa (3)", 1)],
            "Léa [0], Léa (2) [1], Léa (3) [2]",
        ),
        ([work("Léa Roy", "trap"), work("Roy Léa", "plan")], [("Léa Roy", 1), ("Roy Léa", 1)], "may be one"),
        ([work("Léa", "trap"), work("Léa Roy", "plan")], [("Léa", 1), ("Léa Roy", 1)], "may be one"),
        (
            [work("Léa Matin", "trap"), work("Léa Martin", "plan")],
            [("Léa Martin", 1), ("Léa Matin", 1)],
            "may be one",
        ),
        ([work("Léa Roy", "trap"), work("Léa Durand", "plan")], [("Léa Durand", 1), ("Léa Roy", 1)], ""),
        ([work("Léa", "midle", "a")], [("Léa", 0)], "It is in: 0. Perhaps it is “middle”"),
        ([work("Léa", "trap", "a")[:-3]], [("Léa", 1)], "0: This file was cut short"),
    ],
    ids=range(16),
)
def test_files_make_the_right_rows_and_doubts_are_listed(texts, rows, remark):
    found, remarks = rows_and_remarks(HandIn(str(n), text.encode()) for n, text in enumerate(texts))
    assert found == rows and remark in remarks and bool(remark) == bool(remarks)


def zipped(files, method=zipfile.ZIP_DEFLATED):
    file = io.BytesIO()
    with zipfile.ZipFile(file, "w", method) as archive:
        for name, content in files.items():
            archive.writestr(name, content)
    return file.getvalue()


@pytest.mark.parametrize("encoding", ["utf-8", "cp850", "cp1252"])
def test_a_platform_s_zip_is_read_where_it_lies(tmp_path, capsys, encoding):
    name = "Zoé Lefèvre".encode(encoding)
    files = {
        f"{'?' * len(name)}\\work.txt": SAMPLE,
        "Tom/": "",
        "Tom/all.ZIP": zipped({"../../tom.txt": work("Tom", "trap", "a"), "__MACOSX/._tom.txt": b"\0"}),
        "Tom/.DS_Store": b"\0",
        "Tom/essay.docx": zipped({"word/document.xml": ""}),
        "Ana/cut.zip": zipped({"ana.txt": SAMPLE})[:-30],
    }
    (tmp_path / "class.zip").write_bytes(zipped(files).replace(b"?" * len(name), name))
    assert main(["report", str(tmp_path / "class.zip")]) == 0
    _, tom, zoe = openpyxl.load_workbook(tmp_path / "icegames-report.xlsx")["Class"].values
    assert (tom[-1], zoe[-1]) == ("class.zip/Tom/all.ZIP/tom.txt", "class.zip/Zoé Lefèvre/work.txt")
    damaged, essay = capsys.readouterr().err.splitlines()
    assert "damaged" in damaged and "Word document" in essay and len(list(tmp_path.iterdir())) == 2


@pytest.mark.parametrize(
    ("make", "remark"),
    [
        (lambda: zipped({"big.txt": "a" * 3_000_000}), "larger than the limit"),
        (lambda: zipped({f"{n}.txt": b"\0" * 1_000_000 for n in range(30)}), "far more"),
        (lambda: zipped({"2.zip": zipped({"3.zip": zipped({"4.zip": zipped({"5.zip": b""})})})}), "4 levels"),
        (lambda: zipped({"a.txt": SAMPLE}, zipfile.ZIP_BZIP2), "unusual compression"),
        (lambda: zipped({"a.txt": SAMPLE}, zipfile.ZIP_STORED).replace(b"solved", b"SOLVED"), "damaged"),
    ],
)
def test_a_zip_that_cannot_be_read_safely_costs_nobody_else_their_row(tmp_path, make, remark):
    (tmp_path / "odd.zip").write_bytes(make())
    (tmp_path / "tom.txt").write_text(work("Tom", "trap", "a"))
    rows, remarks = rows_and_remarks(hand_ins(tmp_path, bool))
    assert rows == [("Tom", 1)] and remark in remarks


def test_a_workbook_keeps_texts_whole_and_goes_on_past_a_full_sheet(monkeypatch):
    monkeypatch.setattr(spreadsheet, "MAX_ROWS", 3)
    table = [tuple(f"{text}{n}" for n in range(30)) for text in ("head", " <a> & ", "_x0041_", "=é")]
    book = openpyxl.load_workbook(io.BytesIO(spreadsheet.as_xlsx({"A&B": table})))
    assert [list(sheet.values) for sheet in book] == [table[:3], [table[0], table[3]]]
    assert book.sheetnames == ["A&B", "A&B 2"] and book["A&B"].freeze_panes == "B2"
    assert book["A&B"]["AD1"].font.b and book["A&B"]["A2"].number_format == "@"

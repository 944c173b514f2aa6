import io
import zipfile

import pytest

from icegames import CutShort, RecordError, RecordWarning, SettingError
from icegames.storage.files import clean_lines, decode, read_text, write_record
from icegames.storage.header import Format, as_format_1
from icegames.storage.notes import gathering_notes

LIST = Format("list", 2, {"name": ()})
TEXT = LIST.write({"name": "Zoé [end] ⁂,"}, ["one", "two"])


def items(document):
    return [line.text for line in document.body]


@pytest.mark.parametrize("encoding", ["utf-8", "utf-16-le"])
def test_a_file_cut_at_any_byte_says_so_and_keeps_whole_lines(encoding):
    data, parts = TEXT.rstrip().encode(encoding), set()
    for size in range(2, len(data)):
        with pytest.raises(CutShort, match="cut short") as cut:
            LIST.load(decode(data[:size]), items)
        parts.add((cut.value.part and " ".join(cut.value.part)) or "")
    assert parts == {"", "one", "one two"}


def test_the_part_is_loaded_on_request():
    with pytest.warns(RecordWarning, match="cut short"):
        assert LIST.load(TEXT[:-9], items, partial=True) == ["one"]


@pytest.mark.parametrize(
    ("text", "expected"),
    [
        (TEXT.replace("one\n", ""), "two"),
        (TEXT + "three", "one two three"),
        (TEXT.rstrip() + " three", "one two three"),
        (TEXT.replace("two\n", "two "), "one two"),
        (as_format_1(TEXT), "one two"),
    ],
)
def test_editing_by_hand_is_no_cut(text, expected):
    assert LIST.load(text, items) == expected.split()


def test_a_name_keeps_its_comma_but_not_a_spreadsheets():
    assert LIST.read(TEXT).fields["name"].text == "Zoé [end] ⁂,"
    assert LIST.read('"Name: Ana ""B""";;;').fields["name"].text == 'Ana "B"'


def test_notes_warn_at_the_callers_line_unless_they_are_gathered():
    with pytest.warns(RecordWarning, match="Line 1: “Our list” was skipped") as warned:
        LIST.load(f"Our list\n{TEXT}", items)
    assert warned[0].filename == __file__
    with gathering_notes() as notes:
        LIST.load(f"Our list\n====\n{TEXT}", items)
    assert [note.line for note in notes] == [1]


def zipped(name, content=""):
    with zipfile.ZipFile(data := io.BytesIO(), "w") as archive:
        archive.writestr(name, content)
    return data.getvalue()


FOREIGN = {
    r"rich text.*plain text": rb"{\rtf1\ansi b1,1,E}",
    r"\.docx.*plain text": zipped("word/document.xml"),
    r"\.xlsx.*CSV": zipped("xl/workbook.xml"),
    r"\.odt": zipped("mimetype", "application/vnd.oasis.opendocument.text"),
    r"\.ods": zipped("mimetype", "application/vnd.oasis.opendocument.spreadsheet"),
    "archive.*Unpack": zipped("game.txt"),
    "PDF": b"%PDF-1.7\n",
    r"\.doc\)": b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1",
    "web page": b"<!DOCTYPE html><p>b1,1,E",
    "picture": b"\xff\xd8\xff\xe0" + bytes(2_000_000),
}


@pytest.mark.parametrize("message", FOREIGN)
def test_other_kinds_of_file_are_named(message):
    with pytest.raises(RecordError, match=message):
        decode(FOREIGN[message])


def test_two_encodings_keep_their_accents():
    assert decode("Zoé → Иван ".encode("utf-8-sig") + "Léo’s".encode("cp1252")) == "Zoé → Иван Léo’s"
    assert decode("«\xa0Zoé\xa0» ZOÉ\xa0: é".encode("cp1252")) == "«\xa0Zoé\xa0» ZOÉ\xa0: é"


def test_line_ends():
    assert clean_lines("a\r\r\nb\r\rc\vd\fe") == ["a", "b", "", "c", "d", "e"]


@pytest.mark.parametrize("path", [None, 3, b"game.txt", "", "a\0b", io.StringIO()])
def test_what_is_no_path_is_named(path):
    for use in (read_text, lambda path: write_record(path, TEXT)):
        with pytest.raises(SettingError, match="path was expected"):
            use(path)
    with pytest.raises(SettingError, match="from_text"):
        read_text(TEXT)

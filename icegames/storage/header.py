"""The frame of a saved file: a line that names its format, `Field: value` lines, a body and an end mark."""

import re
import unicodedata
from collections.abc import Callable, Iterable, Mapping
from contextlib import suppress
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from icegames.errors import CutShort, IcegamesError, RecordError, SettingError, excerpt, flag
from icegames.locale import Message
from icegames.storage.files import clean_lines, fold
from icegames.storage.foreign import refuse_foreign
from icegames.storage.notes import Note, tell
from icegames.storage.words import meanings

MAX_NAME_LENGTH = 60
END_MARK = "[end]"
"""Closes a file from format 2 on. It counts nothing, so the file can be edited, and added to below it."""

T = TypeVar("T")

_SIGNATURE = re.compile(r"icegames ([a-z-]+(?: [a-z-]+)?)[ ,;:]+(?:format|version|v) ?:? ?(\d{1,9})[ ,;]*")
_MOST_WORDS = 4
_FIELD = re.compile(r"([^:=]{1,40})[:=](.*)")
_END = re.compile(r"\[ ?end ?\]", re.IGNORECASE)
_HASH_NUMBER = re.compile(r"(?<!\S)#([0-9]{1,5})[.):,]? ")
_QUOTED_CELL = re.compile(r'"((?:[^"]|"")*+)"')
_DATA = re.compile(r"(?i)\b[a-z] ?\d[ ,;./-]*+[1-3]\b|\b[a-h][1-8]|\d ?[,;] ?\d")


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Document:
    """A file cut into its fields and its other lines. `version` is None if no line names the format."""

    version: int | None = None
    fields: dict[str, Line] = field(default_factory=dict)
    body: list[Line] = field(default_factory=list)
    head_line: int = 0
    """The number of the line that names the format."""
    titles: list[Line] = field(default_factory=list)
    """The lines that were skipped as titles."""
    notes: list[Note] = field(default_factory=list)
    is_cut: bool = False
    unfinished: Line | None = None
    """The line in which a file was cut. It is in neither `fields` nor `body`."""

    def note(self, key: str, /, line: int | None = None, **values: object) -> None:
        self.notes.append(Note(line, Message(key, **values)))

    @property
    def sorted_notes(self) -> tuple[Note, ...]:
        return tuple(sorted(self.notes, key=lambda note: note.line or 0))

    def skip(self, title: Line) -> None:
        self.titles.append(title)
        if re.search(r"[^\W_]", title.text):
            self.note("storage.title_skipped", title.number, text=excerpt(title.text))

    def check_titles(self, disagreements: Callable[[str], Iterable[str]], error: str) -> None:
        """Refuse a title that seems to set a field otherwise, unless the file gives that field itself."""
        for number, text in self.titles:
            if any(name not in self.fields for name in disagreements(" ".join(fold(text).split()))):
                raise RecordError(error, line=number, text=excerpt(text))

    def take_loose(
        self, line: Line, names: Mapping[str, str], readers: Mapping[str, Callable[[str], object]]
    ) -> bool:
        """Take a line such as "Mode solo" for a field that is not given, if its reader accepts the value."""
        for count in range(1, _MOST_WORDS + 1):
            *words, value = re.split("[ :=,;]+", line.text, maxsplit=count)
            name = names.get(fold(" ".join(words)), "")
            if name in readers and name not in self.fields:
                with suppress(IcegamesError):
                    readers[name](value)
                    self.fields[name] = Line(line.number, value)
                    reading = excerpt(f"{name.capitalize()}: {value}")
                    self.note("storage.read_as", line.number, text=excerpt(line.text), reading=reading)
                    return True
        return False

    def value(self, name: str, read: Callable[[str], T], default: T) -> T:
        """A field through `read`, whose errors gain the line number."""
        if name not in self.fields:
            return default
        number, text = self.fields[name]
        try:
            return read(text)
        except IcegamesError as error:
            raise RecordError("common.cause", line=number, cause=error.message) from error


IsData = Callable[[Line, Document], bool]
"""Judges a line, given what has been read above it."""


@dataclass(frozen=True)
class Format:
    """A kind of file. `fields` maps each field's name to the other words that people write for it."""

    name: str
    version: int
    fields: Mapping[str, tuple[str, ...]]

    @cached_property
    def names(self) -> dict[str, str]:
        """From each word for a field to its name."""
        return meanings(self.fields)

    def head(self, values: Mapping[str, object]) -> list[str]:
        """The first lines of a file. A field whose value is None is left out."""
        fields = [f"{name.capitalize()}: {value}" for name, value in values.items() if value is not None]
        return [f"icegames {self.name}, format {self.version}", *fields]

    def write(self, values: Mapping[str, object], body: Iterable[str], more_head: Iterable[str] = ()) -> str:
        """A whole file, with the end mark if its version has one."""
        text = "\n".join([*self.head(values), *more_head, "", *body]).rstrip() + "\n"
        return f"{text}{END_MARK}\n" if self.version > 1 else text

    def load(
        self,
        text: str,
        build: Callable[[Document], T],
        *,
        partial: bool = False,
        is_data: IsData | None = None,
    ) -> T:
        """What `build` makes of the file. Its notes are told to the person.

        A file that was cut short raises CutShort with that result as its `part`, unless `partial` is true.
        """
        document, partial = self.read(text, is_data), flag("partial", partial)
        if document.is_cut and partial:
            document.note("storage.part_read")
        try:
            result = build(document)
        except RecordError as error:
            if document.is_cut and not partial:
                raise CutShort("storage.cut_to_nothing") from error
            raise
        if document.is_cut and not partial:
            cut = CutShort("storage.cut_short", mark=END_MARK)
            cut.part = result
            cut.add_note(str(Message("storage.cut_in_python")))
            raise cut
        tell(document.sorted_notes)
        return result

    def read(self, text: str, is_data: IsData | None = None) -> Document:
        """Skips blank lines and `#` comments. Whatever stands above the format's line is a title.

        A line for which `is_data` holds is never a field, however it starts.
        """
        lines, document = self._lines(text), Document()
        last = lines[-1]
        if self.version > 1 and self._is_cut_in_head(lines):
            raise CutShort("storage.cut_to_nothing")
        has_ended = False
        for line in filter(lambda line: line.text and line.text[0] != "#", lines):
            if signature := _signature(line.text):
                self._start(document, line, signature[1], int(signature[2]))
                has_ended = False
                continue
            name = self.field_of(line.text)
            if not name and self.version > 1 and document.version != 1 and _has_end_mark(line.text):
                line, has_ended = Line(line.number, _END.sub(" ", line.text).strip()), True
                name = self.field_of(line.text)
            if line is last and (document.version or 0) > 1 and not has_ended:
                document.unfinished = line
            elif name and not (is_data and is_data(line, document)):
                self._take_field(document, name, line)
            elif line.text:
                document.body.append(line)
        document.is_cut = (document.version or 0) > 1 and not has_ended
        if document.version is None:
            _take_hash_numbers(document, lines)
        return document

    def _lines(self, text: str) -> list[Line]:
        """Every line, without an e-mail's quote marks or a spreadsheet's empty cells."""
        lines = [line.lstrip("> ") for line in clean_lines(text)]
        refuse_foreign(text[:1000].lstrip("\ufeff").encode(errors="replace"))
        # In a file that is as we wrote it, a name may end with a comma.
        is_ours = any(line[-1:].isdigit() and _signature(line) for line in lines)
        if not is_ours or any(line and not line.strip(",; ") for line in lines):
            lines = [_without_padding(line) for line in lines]
        return [Line(number, line) for number, line in enumerate(lines, 1)]

    def _is_cut_in_head(self, lines: list[Line]) -> bool:
        first, *others = [line.text for line in lines if line.text] or [""]
        return bool(first) and not others and f"icegames {self.name}, format ".startswith(first)

    def field_of(self, text: str) -> str | None:
        match = _FIELD.fullmatch(text)
        return match and self.names.get(fold(match[1]).strip())

    @staticmethod
    def _take_field(document: Document, name: str, line: Line) -> None:
        word, value = re.split("[:=]", line.text, maxsplit=1)
        if earlier := document.fields.get(name):
            if earlier.number > document.head_line:
                raise RecordError("storage.field_twice", line=line.number, field=word.strip())
            document.skip(Line(earlier.number, f"{word}: {earlier.text}"))
        document.fields[name] = Line(line.number, value.strip())

    def _start(self, document: Document, line: Line, name: str, version: int) -> None:
        if name != self.name:
            raise RecordError("storage.other_format", line=line.number, found=excerpt(name), wanted=self.name)
        if version > self.version:
            raise RecordError("storage.newer_format", line=line.number, found=version, known=self.version)
        if document.version is not None:
            raise RecordError("storage.two_files", line=line.number)
        for title in document.body:
            if not is_title(title.text):
                raise RecordError("storage.before_head", line=title.number, text=excerpt(title.text))
            document.skip(title)
        document.version, document.head_line = version, line.number
        document.body.clear()


def _signature(text: str) -> re.Match[str] | None:
    return _SIGNATURE.fullmatch(" ".join(text.lower().split()))


def _has_end_mark(text: str) -> bool:
    return bool(_END.search(text.partition("#")[0]))


def _without_padding(text: str) -> str:
    text = re.sub(r"^([^:=]{1,40}[:=])[,;]", r"\1 ", text.strip(",; "))
    cell = _QUOTED_CELL.fullmatch(text)
    return cell[1].replace('""', '"').strip() if cell else text


def _take_hash_numbers(document: Document, lines: list[Line]) -> None:
    """`#1 b1,1,E` is a numbered move where there are no others. Among others it is a comment."""
    numbered = [line for line in lines if _HASH_NUMBER.match(line.text)]
    with_data = [line for line in numbered if _DATA.search(line.text)]
    starts_at_1 = with_data and with_data[0] is numbered[0] and re.match(r"#0*1\D", numbered[0].text)
    if starts_at_1 and all(is_title(line.text) for line in document.body):
        moves = [Line(number, _HASH_NUMBER.sub(r"\1. ", text)) for number, text in numbered]
        document.body = sorted([*document.body, *moves])
        document.note("storage.hash_numbers", numbered[0].number)
    else:
        for line in with_data:
            document.note("storage.comment_skipped", line.number, text=excerpt(line.text))


def is_title(text: str) -> bool:
    """Whether a line is surely words about the file, and not a mistyped move or cell that would be lost."""
    return bool(re.search(r"[^\W\d_]{3}|^[-=*_ ]+$", text)) and not _DATA.search(text)


def as_format_1(text: str) -> str:
    """A file that we wrote, less what format 2 adds to every file of its kind."""
    text = re.sub(r"\A(icegames [a-z ]+, format )\d+", r"\g<1>1", text).removesuffix(f"{END_MARK}\n")
    return re.sub(r"(?m)^Seat \d: .*\n", "", text)


def checked_name(name: object) -> str:
    """A person's name on one line, as a file will give it back."""
    if not isinstance(name, str) or any(unicodedata.category(c) == "Cs" for c in name):
        raise SettingError("storage.bad_name", value=excerpt(repr(name)), limit=MAX_NAME_LENGTH)
    printable = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    tidy = " ".join(" ".join(clean_lines(printable)).split())
    if len(tidy) > MAX_NAME_LENGTH:
        raise SettingError("storage.bad_name", value=excerpt(repr(name)), limit=MAX_NAME_LENGTH)
    return tidy

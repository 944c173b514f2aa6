"""The head of a saved file: a line that names its format and version, then `Field: value` lines."""

import re
import unicodedata
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field
from functools import cached_property
from typing import NamedTuple, TypeVar

from icegames.errors import IcegamesError, RecordError, SettingError, excerpt
from icegames.storage.files import clean_lines, fold
from icegames.storage.words import meanings

MAX_NAME_LENGTH = 60

T = TypeVar("T")

_SIGNATURE = re.compile(r"icegames ([a-z-]+(?: [a-z-]+)?)[ ,;:]+(?:format|version|v) ?:? ?(\d{1,9})[ ,;]*")
_FIELD = re.compile(r"([^:=]{1,40})[:=](.*)")


class Line(NamedTuple):
    number: int
    text: str


@dataclass
class Document:
    """A file cut into its fields and its other lines. `version` is None if no line names the format."""

    version: int | None = None
    fields: dict[str, Line] = field(default_factory=dict)
    body: list[Line] = field(default_factory=list)

    def value(self, name: str, read: Callable[[str], T], default: T) -> T:
        """A field through `read`, whose errors gain the line number."""
        if name not in self.fields:
            return default
        number, text = self.fields[name]
        try:
            return read(text)
        except IcegamesError as error:
            raise RecordError("common.cause", line=number, cause=error.message) from error


@dataclass(frozen=True)
class Format:
    """A kind of file. `fields` maps each field's name to the other words that people write for it."""

    name: str
    version: int
    fields: Mapping[str, tuple[str, ...]]

    @cached_property
    def _names(self) -> dict[str, str]:
        return meanings(self.fields)

    def head(self, values: Mapping[str, object]) -> list[str]:
        """The first lines of a file. A field whose value is None is left out."""
        fields = [f"{name.capitalize()}: {value}" for name, value in values.items() if value is not None]
        return [f"icegames {self.name}, format {self.version}", *fields]

    def read(self, text: str, is_data: Callable[[str], bool] = lambda _line: False) -> Document:
        """Skips blank lines and `#` comments. Whatever stands above the format's line is a title.

        A line for which `is_data` holds is never a field, however it starts.
        """
        lines = [Line(n, line) for n, line in enumerate(clean_lines(text), 1) if line and line[0] != "#"]
        document = Document()
        for line in lines:
            if signature := _SIGNATURE.fullmatch(" ".join(line.text.lower().split())):
                self._start(document, line, signature[1], int(signature[2]))
            elif (
                (match := _FIELD.fullmatch(line.text))
                and (name := self._names.get(fold(match[1]).strip()))
                and not is_data(line.text)
            ):
                if name in document.fields:
                    raise RecordError("storage.field_twice", line=line.number, field=match[1].strip())
                document.fields[name] = Line(line.number, match[2].strip())
            else:
                document.body.append(line)
        return document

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
        document.version = version
        document.body.clear()


def is_title(text: str) -> bool:
    """Whether a line is surely words about the file, and not a mistyped move or cell that would be lost."""
    looks_like_data = r"(?i)\b[a-z] ?\d[ ,;./-]*[1-3]\b|\b[a-h][1-8]|\d ?[,;] ?\d"
    return bool(re.search(r"[^\W\d_]{3}|^[-=*_ ]+$", text)) and not re.search(looks_like_data, text)


def checked_name(name: object) -> str:
    """A person's name on one line, as a file will give it back."""
    if not isinstance(name, str) or any(unicodedata.category(c) == "Cs" for c in name):
        raise SettingError("storage.bad_name", value=excerpt(repr(name)), limit=MAX_NAME_LENGTH)
    printable = "".join(" " if unicodedata.category(c) == "Cc" else c for c in name)
    tidy = " ".join(" ".join(clean_lines(printable)).split())
    if len(tidy) > MAX_NAME_LENGTH:
        raise SettingError("storage.bad_name", value=excerpt(repr(name)), limit=MAX_NAME_LENGTH)
    return tidy

"""Text files in and out."""

import codecs
import os
import re
import secrets
import shutil
import unicodedata
from pathlib import Path

from icegames.errors import RecordError, excerpt
from icegames.locale import format_number

MAX_BYTES = 1_000_000

FilePath = str | os.PathLike[str]

_BYTE_ORDER_MARKS = (
    (codecs.BOM_UTF32_LE, "utf-32"),
    (codecs.BOM_UTF32_BE, "utf-32"),
    (codecs.BOM_UTF8, "utf-8-sig"),
    (codecs.BOM_UTF16_LE, "utf-16"),
    (codecs.BOM_UTF16_BE, "utf-16"),
)


def _check_size(size: int) -> None:
    if size > MAX_BYTES:
        raise RecordError("storage.too_large", limit=format_number(MAX_BYTES))


def _likely_encodings(data: bytes) -> tuple[str, ...]:
    for mark, encoding in _BYTE_ORDER_MARKS:
        if data.startswith(mark):
            return (encoding,)
    # Our formats are mostly ASCII, so UTF-16 without a mark has a zero in every other byte.
    if data[1::2].count(0) > len(data) / 4:
        return ("utf-16-le",)
    if data[0::2].count(0) > len(data) / 4:
        return ("utf-16-be",)
    return ("utf-8", "cp1252")


def decode(data: bytes) -> str:
    """Text from UTF-8, UTF-16, UTF-32 or Windows-1252 bytes."""
    _check_size(len(data))
    for encoding in _likely_encodings(data):
        try:
            text = data.decode(encoding)
        except UnicodeDecodeError:
            continue
        if not text.strip():
            raise RecordError("storage.empty")
        if "\0" not in text:
            return text
    raise RecordError("storage.not_text")


def clean_lines(text: str) -> list[str]:
    """Stripped lines, with plain spaces, composed accents and no invisible marks. Blank lines stay."""
    if not isinstance(text, str):
        raise RecordError("storage.not_a_string", value=excerpt(repr(text)))
    _check_size(len(text))
    text = re.sub("[\ufeff\u200b\u2060\x1a]", "", unicodedata.normalize("NFC", text))
    return [re.sub(r"\s", " ", line).strip() for line in re.split("\r+\n|[\r\n\u2028\u2029\x85]", text)]


def fold(text: str) -> str:
    """Lower case without accents, for comparing typed words."""
    return "".join(c for c in unicodedata.normalize("NFKD", text.casefold()) if not unicodedata.combining(c))


def read_text(path: FilePath) -> str:
    with Path(path).open("rb") as file:
        return decode(file.read(MAX_BYTES + 1))


def write_atomically(path: FilePath, content: str | bytes) -> None:
    """Replace the file in one step: a crash leaves the old content or the new, never a part."""
    target = Path(path).resolve()
    draft = target.with_name(f".{secrets.token_hex(6)}.tmp")
    try:
        with draft.open("xb") as file:
            file.write(content.encode() if isinstance(content, str) else content)
            file.flush()
            os.fsync(file.fileno())
        if target.exists():
            shutil.copymode(target, draft)
        draft.replace(target)
    except OSError as error:
        raise type(error)(error.errno, error.strerror, os.fspath(path)) from None
    finally:
        draft.unlink(missing_ok=True)


def write_record(path: FilePath, text: str) -> None:
    """Save a text that `read_text` is sure to take back."""
    data = text.encode()
    _check_size(len(data))
    write_atomically(path, data)

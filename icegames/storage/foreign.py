"""Files that people take for text: documents, workbooks, pictures. Each is named, with what to do."""

import re

from icegames.errors import RecordError
from icegames.locale import Message

_ZIP = rb"PK\x03\x04"
# How each kind begins, its name in the catalogue, and its advice.
_KINDS = (
    (rb"\s*+\{\\rtf", "rtf", "document"),
    (rb"(?i)\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!doctype html|html)", "html", "copy"),
    (rb"%PDF-", "pdf", "copy"),
    (_ZIP + rb".*opendocument\.text", "odt", "document"),
    (_ZIP + rb".*opendocument\.spreadsheet", "ods", "sheet"),
    (_ZIP + rb".*word/(?:document|_rels)", "docx", "document"),
    (_ZIP + rb".*xl/(?:workbook|worksheets|_rels)", "xlsx", "sheet"),
    (_ZIP + rb".*(?:ppt/slides|opendocument\.presentation)", "slides", "copy"),
    (_ZIP + rb".*Index/Document\.iwa", "iwork", "copy"),
    (_ZIP + rb"|\x1f\x8b|7z\xbc\xaf|Rar!\x1a", "archive", "archive"),
    (rb"\xd0\xcf\x11\xe0.*W\0o\0r\0k\0b\0o\0o\0k\0", "xls", "sheet"),
    (rb"\xd0\xcf\x11\xe0", "doc", "document"),
    (rb"\x89PNG|\xff\xd8\xff|GIF8[79]a|RIFF....WEBP|II\*\0|MM\0\*|BM....\0{4}", "picture", "picture"),
    (rb"\0...ftyp(?:hei|mif|avif)|\s*+(?:<\?xml[^>]*+>\s*+)?<(?:!DOCTYPE )?svg", "picture", "picture"),
)


def refuse_foreign(data: bytes) -> None:
    for start, kind, advice in _KINDS:
        if re.match(start, data, re.DOTALL):
            raise RecordError(
                "storage.foreign", kind=Message(f"storage.is_{kind}"), advice=Message(f"storage.for_{advice}")
            )

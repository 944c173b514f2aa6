"""Tables as spreadsheet files, in which a text such as =1+1 stays a text."""

import csv
import io
import re
from collections.abc import Mapping

from openpyxl import Workbook
from openpyxl.styles import Alignment, Font, PatternFill
from openpyxl.worksheet.worksheet import Worksheet

from icegames.course.gradebook import Table
from icegames.locale import current_language

_NOT_IN_XML = re.compile("[\x00-\x1f\ud800-\udfff\ufffe\uffff]")
_NARROWEST, _WIDEST = 11, 60


def _storable(text: str) -> str:
    return _NOT_IN_XML.sub("\N{REPLACEMENT CHARACTER}", text)


def as_xlsx(sheets: Mapping[str, Table]) -> bytes:
    book = Workbook()
    book.remove(book.worksheets[0])
    for title, table in sheets.items():
        _fill(book.create_sheet(title), table)
    file = io.BytesIO()
    book.save(file)
    return file.getvalue()


def _fill(sheet: Worksheet, table: Table) -> None:
    wrapped = Alignment(wrap_text=True, vertical="top")
    for row, values in enumerate(table, 1):
        for column, value in enumerate(values, 1):
            cell = sheet.cell(row, column, _storable(value) if isinstance(value, str) else value)
            if isinstance(value, str):
                cell.data_type, cell.number_format = "s", "@"
                if row == 1 or len(values) == 1:
                    cell.alignment = wrapped
    for heading, (_, *values) in zip(sheet[1], zip(*table, strict=True), strict=True):
        heading.font, heading.fill = Font(bold=True), PatternFill("solid", fgColor="E0EEFB")
        longest = max((len(str(value)) for value in values), default=0)
        sheet.column_dimensions[heading.column_letter].width = min(max(longest + 2, _NARROWEST), _WIDEST)
    sheet.freeze_panes = "B2"


def as_csv(table: Table) -> bytes:
    """As Excel expects it: with a byte order mark, and with semicolons in French."""

    def inert(value: str | int | None) -> str | int | None:
        if not isinstance(value, str):
            return value
        return "'" * value.lstrip().startswith(tuple("=+-@")) + _storable(value)

    file = io.StringIO()
    delimiter = ";" if current_language() == "fr" else ","
    writer = csv.writer(file, delimiter=delimiter, quoting=csv.QUOTE_NONNUMERIC)
    writer.writerows(map(inert, row) for row in table)
    return file.getvalue().encode("utf-8-sig")

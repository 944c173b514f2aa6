"""`icegames report FOLDER`: a class's progress files as one spreadsheet."""

import argparse
import sys
from collections.abc import Iterator
from itertools import count
from pathlib import Path

from icegames.course.gradebook import Gradebook, as_csv, as_xlsx
from icegames.errors import IcegamesError, SettingError
from icegames.locale import tr
from icegames.storage.files import write_atomically

_STEM = "icegames-report"


def add_arguments(parser: argparse.ArgumentParser) -> None:
    parser.epilog = tr("report.self_reported")
    parser.add_argument("folder", type=Path, help=tr("report.folder_help"))
    parser.add_argument("-o", "--output", type=Path, help=tr("report.output_help"))
    parser.add_argument("--csv", action="store_true", help=tr("report.csv_help"))


def _files(folder: Path) -> Iterator[Path]:
    """Subfolders too, since school platforms hand over one for each learner."""
    for path in sorted(folder.iterdir()):
        if path.name.startswith((".", "__MACOSX", _STEM)):
            continue
        if path.is_dir() and not path.is_symlink():
            yield from _files(path)
        elif path.is_file():
            yield path


def _destination(arguments: argparse.Namespace) -> Path:
    if arguments.output is None:
        # A teacher may have added marks to the last report.
        suffix = ".csv" if arguments.csv else ".xlsx"
        paths = (arguments.folder / f"{_STEM}{f'-{n}' if n > 1 else ''}{suffix}" for n in count(1))
        return next(path for path in paths if not path.exists())
    allowed = [".csv"] if arguments.csv else [".xlsx", ".csv"]
    if arguments.output.suffix.lower() not in allowed:
        raise SettingError("report.bad_output", path=arguments.output, endings=", ".join(allowed))
    return arguments.output


def run(arguments: argparse.Namespace) -> int:
    paths, output = list(_files(arguments.folder)), _destination(arguments)
    book = Gradebook(arguments.folder, [path for path in paths if path.resolve() != output.resolve()])
    for file, cause in book.unread.items():
        print(tr("report.unread", file=file, cause=cause), file=sys.stderr)
    if not book.learners:
        raise IcegamesError("report.nothing", folder=arguments.folder)
    if output.suffix.lower() == ".csv":
        write_atomically(output, as_csv(book.summary()))
    else:
        sheets = {"summary": book.summary(), "details": book.details(), "notes": book.notes()}
        write_atomically(output, as_xlsx({tr(f"report.{name}"): table for name, table in sheets.items()}))
    print(tr("report.written", count=len(book.learners), path=output))
    print(tr("report.self_reported"))
    return 0

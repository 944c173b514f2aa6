"""Folders that a wheel carries inside the package, and a checkout keeps at its top."""

from pathlib import Path

_PACKAGE = Path(__file__).parent


def _folder(in_wheel: str, in_checkout: str) -> Path:
    packaged = _PACKAGE / in_wheel
    return packaged if packaged.is_dir() else _PACKAGE.parent / in_checkout


BROWSER = _folder("widgets/browser", "widgets")
LESSONS = _folder("lessons", "lessons")
LESSON_SOURCES = LESSONS / "source"
LAB_EXTENSIONS = _PACKAGE.parent / "labextensions"
"""Only in a checkout. A wheel installs it among Jupyter's own."""

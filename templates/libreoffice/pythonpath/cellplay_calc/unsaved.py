"""Keeps what a window has not saved among the workbook's backups, before a reload would lose it."""

from __future__ import annotations

import itertools
import tempfile
from pathlib import Path
from typing import Any

OWNER_ONLY = 0o600


def keep_copy(document: Any, workbook: Path) -> Path:
    """Returns the copy's path from the workbook's folder. Unlike earlier turns, these copies are never deleted."""
    real = workbook.resolve()
    folder = real.parent / ".cellplay" / f"{real.stem}-{real.suffix[1:]}"
    folder.mkdir(parents=True, exist_ok=True)
    names = (folder / f"unsaved-{number}{real.suffix}" for number in itertools.count(1))
    copy = next(name for name in names if not name.exists())
    same_format = [argument for argument in document.getArgs() if argument.Name == "FilterName"]
    # LibreOffice writes a file that all may read, so it does that in a folder that nobody else can enter.
    with tempfile.TemporaryDirectory(dir=folder) as private:
        draft = Path(private, copy.name)
        document.storeToURL(draft.as_uri(), same_format)
        draft.chmod(OWNER_ONLY)
        draft.rename(copy)
    return copy if workbook.is_symlink() else copy.relative_to(real.parent)

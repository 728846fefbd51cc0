#!/usr/bin/env python3
"""Plays in workbooks that other programs have edited: tests/workbooks/check.py BINARY [TEST...]

Needs LibreOffice, and openpyxl, openxml-audit and pillow from PyPI.
"""

import os
import sys
import unittest
from pathlib import Path

if len(sys.argv) < 2:
    sys.exit(__doc__)
os.environ["CELLPLAY_BINARY"] = str(Path(sys.argv[1]).resolve())
os.chdir(Path(__file__).parent)
unittest.main(module=None, argv=["check.py", *(sys.argv[2:] or ["discover"]), "--verbose"])

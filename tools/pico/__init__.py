"""The stock MicroPython image on an emulated RP2040, wired up as a key."""

import sys
from pathlib import Path

# Once `build.py` has put a copy of rp2040py here, it is used in place of the installed one.
FAST_RP2040PY = Path(__file__).parents[2] / ".tools" / "fast-rp2040py"
sys.path.insert(0, str(FAST_RP2040PY))

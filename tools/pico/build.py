"""Build a faster copy of the installed rp2040py in .tools/, with the same emulated timing.

Its processor is compiled again from the Cython source that it ships, with `fast_core.pxi` in place
of the Python calls that it makes on most instructions. This needs a C compiler.
"""

import hashlib
import re
import shutil
import subprocess
import sys
import sysconfig
from importlib.metadata import distribution
from pathlib import Path

from tools.pico import FAST_RP2040PY

_FAST_CORE = Path(__file__).with_name("fast_core.pxi")
_EDITS = {
    "native/_cortex_m0_core.pyx": {
        r"from rp2040py.native._bit cimport s32, u32": f'include "{_FAST_CORE.name}"',
        r"(core|self)\.rp2040\.(read_uint\d+|write_uint8|write_uint32)\(": r"\2(\1, ",
        r"core\.check_condition\(": "holds(core, ",
        r"(core|self)\.registers\[": r"(&\1.registers[0])[",  # saves multiplying by a stride
        r"\[0\] \* 16": "[0] * (DIVIDER_STATUS + 1)",
        r"core\.bl_taken\(.*": "",  # a debugger's hook
        r"core\.rp2040\.logger\.info\(.*": "",
        # With nothing pending, the search for an interrupt to take can be skipped.
        r"if self\.interrupts_updated and ": r"\g<0>is_any_pending(self) and ",
    },
    "execute_batch.py": {r"native\._simulator import": "native._cortex_m0_core import"},
}


def build() -> None:
    stock, stamp = distribution("rp2040py"), FAST_RP2040PY / "built-from"
    inputs = [sys.version, stock.version, _FAST_CORE.read_text(), Path(__file__).read_text()]
    digest = hashlib.sha256("".join(inputs).encode()).hexdigest()
    if stamp.exists() and stamp.read_text() == digest:
        return
    shutil.rmtree(FAST_RP2040PY, ignore_errors=True)
    draft = FAST_RP2040PY / "draft"  # not importable until it is whole
    package = draft / "rp2040py"
    shutil.copytree(str(stock.locate_file("rp2040py")), package)
    shutil.copy(_FAST_CORE, package / "native")
    for name, edits in _EDITS.items():
        _edit(package / name, edits)
    _compile(package / "native" / "_cortex_m0_core.pyx")
    package.rename(FAST_RP2040PY / "rp2040py")
    stamp.write_text(digest)


def _edit(path: Path, edits: dict[str, str]) -> None:
    text = path.read_text()
    for pattern, replacement in edits.items():
        text, count = re.subn(pattern, replacement, text)
        if not count:
            raise SystemExit(f"rp2040py has changed: {path.name} has no {pattern}")
    path.write_text(text)


def _compile(source: Path) -> None:
    """Python prefers the result, by its name, to the stock `.abi3.so` beside it."""
    cython = [sys.executable, "-m", "cython", "--directive", "initializedcheck=False"]
    subprocess.run([*cython, source], check=True)
    linker = sysconfig.get_config_var("LDSHARED").split()
    flags = ["-O2", "-fPIC", "-fwrapv", "-fno-strict-aliasing", "-I", sysconfig.get_path("include")]
    module = source.with_suffix(sysconfig.get_config_var("EXT_SUFFIX"))
    subprocess.run([*linker, *flags, source.with_suffix(".c"), "-o", module], check=True)


if __name__ == "__main__":
    build()

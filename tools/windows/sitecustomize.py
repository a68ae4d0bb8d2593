"""Works around Wine's gaps in pyserial. Every Python in the rig runs this as it starts."""

import sys
from contextlib import suppress
from types import SimpleNamespace

ERROR_TIMEOUT = 1460

with suppress(ImportError):  # an environment that has no pyserial yet
    from serial import win32

    # Listing ports needs CM_MapCrToWin32Err, and Wine has no USB to list in any case.
    _no_ports = SimpleNamespace(comports=lambda include_links=False: [])
    sys.modules["serial.tools.list_ports_windows"] = _no_ports  # type: ignore[assignment]

    # Wine fails a read that times out, where Windows lets it succeed.
    _result = win32.GetOverlappedResult
    win32.GetOverlappedResult = lambda *a: _result(*a) or win32.GetLastError() == ERROR_TIMEOUT

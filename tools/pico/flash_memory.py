"""The file system in a Pico's flash, made and read from outside."""

from collections.abc import Mapping

from littlefs import LittleFS

_BLOCK_SIZE, _BLOCKS = 4096, 352

FILE_SYSTEM = slice(0xA0000, 0xA0000 + _BLOCK_SIZE * _BLOCKS)  # of the 2 MB of flash


def pack(files: Mapping[str, bytes]) -> bytes:
    system = _unmounted()
    system.format()
    system.mount()
    for path, data in files.items():
        if "/" in path:
            system.makedirs(path.rpartition("/")[0], exist_ok=True)
        with system.open(path, "wb") as file:
            file.write(data)
    return bytes(system.context.buffer)


def unpack(memory: bytes) -> dict[str, bytes]:
    system = _unmounted()
    system.context.buffer[:] = memory
    system.mount()
    files = {}
    for folder, _, names in system.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with system.open(path, "rb") as file:
                files[path] = file.read()
    return files


def _unmounted() -> LittleFS:
    return LittleFS(
        block_size=_BLOCK_SIZE,
        block_count=_BLOCKS,
        prog_size=256,
        mount=False,
    )

"""The file system in a Pico's flash, made and read from outside."""

from collections.abc import Mapping

from littlefs import LittleFS

_BLOCK_SIZE = 4096

# Where the file system lies, at the end of the 2 MB of flash
PICO, PICO_W = slice(0xA0000, 0x200000), slice(0x12C000, 0x200000)


def pack(files: Mapping[str, bytes], place: slice) -> bytes:
    system = _unmounted(place.stop - place.start)
    system.format()
    system.mount()
    for path, data in files.items():
        if "/" in path:
            system.makedirs(path.rpartition("/")[0], exist_ok=True)
        with system.open(path, "wb") as file:
            file.write(data)
    return bytes(system.context.buffer)


def unpack(memory: bytes) -> dict[str, bytes]:
    system = _unmounted(len(memory))
    system.context.buffer[:] = memory
    system.mount()
    files = {}
    for folder, _, names in system.walk("/"):
        for name in names:
            path = f"{folder}/{name}".lstrip("/")
            with system.open(path, "rb") as file:
                files[path] = file.read()
    return files


def _unmounted(size: int) -> LittleFS:
    return LittleFS(
        block_size=_BLOCK_SIZE,
        block_count=size // _BLOCK_SIZE,
        prog_size=256,
        mount=False,
    )

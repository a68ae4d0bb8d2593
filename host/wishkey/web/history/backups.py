"""Saving a backup, and restoring one: an automatic one, data that was set aside, or a file."""

import asyncio
from datetime import date
from pathlib import Path

from starlette.requests import Request
from starlette.responses import FileResponse, JSONResponse, Response
from starlette.routing import BaseRoute, Route

from wishkey.household.backups import back_up, file_of, restore
from wishkey.refusal import Refusal
from wishkey.startup import Backup, Contents, check_backup, usable
from wishkey.store import backups, files
from wishkey.store.errors import StorageRefusal, as_storage_refusal
from wishkey.web.framework.pages import page, room_of

LARGEST_UPLOAD_MB = 500
_UPLOAD = "upload"
_NOT_A_BACKUP = {"storage_damaged": "backup_damaged", "storage_newer": "backup_newer"}


def _candidates(request: Request) -> dict[str, Path]:
    """Return the files that may be restored, by their names in a page's address."""
    path = file_of(room_of(request).household)
    return {
        **{file.stem: file for file in files.backups_of(path)},
        **{file.parent.name: file for file in backups.set_aside(path)},
        _UPLOAD: files.aside_folder(path) / _UPLOAD,  # where deleting for good also reaches it
    }


async def _chosen(request: Request, name: str) -> Backup:
    file = _candidates(request).get(name)
    if file is None or not file.exists():
        raise Refusal("no_such_backup")
    try:
        return await asyncio.to_thread(check_backup, file)
    except StorageRefusal as refusal:
        raise Refusal(_NOT_A_BACKUP.get(refusal.name, refusal.name), **refusal.details) from None


async def save(request: Request) -> Response:
    file = await back_up(room_of(request).household)
    name = f"wishkey-backup-{date.today()}{file.suffix}"
    return FileResponse(file, filename=name, media_type="application/vnd.sqlite3")


async def choose(request: Request) -> Response:
    names = {file: name for name, file in _candidates(request).items() if name != _UPLOAD}
    found = await asyncio.to_thread(list, usable(list(names)))
    folder = files.backup_folder(file_of(room_of(request).household))
    rows = [(names[one.file], one, one.file.parent == folder) for one in found]
    return page(request, "history/backups.html", rows=rows)


async def upload(request: Request) -> Response:
    file = _candidates(request)[_UPLOAD]
    try:
        with as_storage_refusal(file):
            file.parent.mkdir(exist_ok=True)
            with file.open("wb") as saved:
                async for chunk in request.stream():
                    if saved.tell() + len(chunk) > LARGEST_UPLOAD_MB * 10**6:
                        raise Refusal("backup_too_large", most=LARGEST_UPLOAD_MB)
                    saved.write(chunk)
        await _chosen(request, _UPLOAD)
    except Refusal:
        file.unlink(missing_ok=True)
        raise
    return JSONResponse({"go": f"/restore/{_UPLOAD}"})


async def confirm(request: Request) -> Response:
    household, name = room_of(request).household, request.path_params["name"]
    backup = await _chosen(request, name)
    if request.method == "POST":
        await restore(household, backup.file)
        before = backups.set_aside(file_of(household))[0].parent.name
        return JSONResponse({"go": f"/history?restored={before}"})
    kind = "file" if name == _UPLOAD else "backup" if name == backup.file.stem else "aside"
    context = {"backup": backup, "kind": kind, "present": Contents.of(household)}
    return page(request, "history/restore.html", 200, address=request.url.path, **context)


ROUTES: list[BaseRoute] = [
    Route("/backup", save),
    Route("/restore", choose),
    Route("/restore", upload, methods=["POST"]),
    Route("/restore/{name}", confirm, methods=["GET", "POST"]),
]

"""Serving the built site: its own files and no others, packed, and each kept by browsers for as long as is safe."""

import asyncio
import socket
from collections.abc import Callable
from pathlib import Path

from aiohttp import web

_TYPES = {
    ".html": "text/html; charset=utf-8",
    ".js": "text/javascript; charset=utf-8",
    ".json": "application/json",
    ".webmanifest": "application/manifest+json",
    ".wasm": "application/wasm",
    ".png": "image/png",
    ".otf": "font/otf",
    ".txt": "text/plain; charset=utf-8",
}
"""Our own list: Windows takes these from its registry, where they may be wrong."""
_FOR_EVER = "public, max-age=31536000, immutable"
_POLL_SECONDS = 0.1


def add_site(app: web.Application, folder: Path) -> None:
    files = {path.relative_to(folder).as_posix(): path for path in folder.rglob("*") if path.is_file()}
    files[""] = files["index.html"]

    async def send_file(request: web.Request) -> web.StreamResponse:
        name = request.match_info["name"]
        if name not in files or name.endswith(".gz"):
            raise web.HTTPNotFound(text="There is no such page.\n")
        headers = {
            "Content-Type": _TYPES.get(files[name].suffix, "application/octet-stream"),
            "Cache-Control": _FOR_EVER if "/" in name else "no-cache",  # a folder is named for its contents
            "X-Content-Type-Options": "nosniff",
        }
        return web.FileResponse(files[name], headers=headers)  # it sends NAME.gz to a browser that takes it

    app.router.add_get("/{name:.*}", send_file)


async def serve(
    listening: socket.socket, folder: Path, ready: Callable[[], object], stopped: Callable[[], bool]
) -> None:
    app = web.Application()
    add_site(app, folder)
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
    await runner.setup()
    try:
        await web.SockSite(runner, listening).start()
        ready()
        while not stopped():
            await asyncio.sleep(_POLL_SECONDS)
    finally:
        await runner.cleanup()

"""Serving the page on loopback, at an address that only its user knows."""

import asyncio
import logging
import secrets
from collections import ChainMap
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager
from importlib.resources import files
from typing import NamedTuple
from urllib.parse import quote

from aiohttp import web
from pydantic import ValidationError

from bot.offline.messages import File
from bot.offline.page.actions import ACTION, Action, Afresh, answer
from bot.offline.page.table import PageTable
from bot.offline.page.timeline import Json
from bot.rules.refusal import Refusal

log = logging.getLogger(__name__)

_HOST = "127.0.0.1"
_LARGEST_REQUEST = 70 * 2**20  # A file of 50 MiB, in base64.
_TYPES = {"html": "text/html", "css": "text/css", "js": "text/javascript"}
_HEADERS = {
    "Content-Security-Policy": "default-src 'self'; img-src 'self' data:; frame-ancestors 'none'",
    "Referrer-Policy": "no-referrer",
    "X-Content-Type-Options": "nosniff",
}


class _Request(NamedTuple):
    action: Action
    answered: asyncio.Future[Json]


class Site:
    """The simulator takes one operation at a time, so requests queue for the task in `host`."""

    address: str

    def __init__(self) -> None:
        self._requests: asyncio.Queue[_Request] = asyncio.Queue()
        self._files: ChainMap[str, File] = ChainMap()
        self._afresh: _Request | None = None
        self._static = {each.name: each for each in (files(__package__) / "static").iterdir()}

    @asynccontextmanager
    async def serving(self, port: int | None) -> AsyncIterator[None]:
        """Raises `Refusal` for a port that is taken."""
        # No other page can learn the key, so none can drive this one, even by rebinding a name.
        key = secrets.token_urlsafe(16)
        app = web.Application(client_max_size=_LARGEST_REQUEST)
        app.router.add_get("/", _ask_for_the_key)
        app.router.add_post(f"/{key}/do", self._do)
        app.router.add_get(f"/{key}/files/{{id}}", self._download)
        app.router.add_get(f"/{key}/{{name:[^/]*}}", self._file)
        runner = web.AppRunner(app, access_log=None, shutdown_timeout=1)
        await runner.setup()
        try:
            try:
                await web.TCPSite(runner, _HOST, port or 0).start()
            except OSError as error:
                why = f"The page cannot be served: {error.strerror}. Try another --port."
                raise Refusal(why) from None
            self.address = f"http://{_HOST}:{runner.addresses[0][1]}/{key}/"
            yield
        finally:
            await runner.cleanup()

    async def host(self, table: PageTable) -> Afresh:
        """Answer from this table until the page asks for a new one, which is to be hosted next."""
        # Until it is answered, the page shows the table before, and may fetch its pictures.
        self._files = ChainMap(table.served, self._files.maps[0])
        await table.seat()
        if self._afresh:
            await _settle(table, self._afresh)
        while not isinstance((request := await self._requests.get()).action, Afresh):
            await _settle(table, request)
        self._afresh = request
        return request.action

    async def _do(self, request: web.Request) -> web.Response:
        try:
            action = ACTION.validate_json(await request.read())
        except ValidationError as error:
            raise web.HTTPBadRequest(text=f"{error.errors()[0]['msg']}.") from None
        answered: asyncio.Future[Json] = asyncio.get_running_loop().create_future()
        self._requests.put_nowait(_Request(action, answered))
        return web.json_response(await asyncio.shield(answered), headers=_HEADERS)

    async def _file(self, request: web.Request) -> web.Response:
        name = request.match_info["name"] or "index.html"
        if name not in self._static:
            raise web.HTTPNotFound
        body, kind = self._static[name].read_bytes(), _TYPES[name.rpartition(".")[2]]
        return web.Response(body=body, content_type=kind, charset="utf-8", headers=_HEADERS)

    async def _download(self, request: web.Request) -> web.Response:
        """Always as a download, so that no attachment can run as a page of this site."""
        if not (file := self._files.get(request.match_info["id"])):
            raise web.HTTPNotFound
        name = f"attachment; filename*=UTF-8''{quote(file.name, safe='')}"
        headers = _HEADERS | {"Content-Disposition": name, "Cache-Control": "max-age=86400"}
        return web.Response(body=file.data, headers=headers)


async def _settle(table: PageTable, request: _Request) -> None:
    try:
        request.answered.set_result(await answer(table, request.action))
    except Exception:  # One failure must not end the demo.
        log.exception("The page's request failed")
        failure = web.HTTPInternalServerError(text="That failed. The terminal says why.")
        request.answered.set_exception(failure)


async def _ask_for_the_key(request: web.Request) -> web.Response:
    raise web.HTTPForbidden(text="Open the whole address that `fivefoot demo` printed.")

"""The web server: a page without any of the game in it, a stream that fills it, and taps."""

import asyncio
import hmac
import json
import logging
import re
import secrets
import socket
from contextlib import suppress
from pathlib import Path
from typing import Literal

from aiohttp import web
from aiohttp.typedefs import Handler
from pydantic import ValidationError

from companion.phones import limits, taps
from companion.phones.door import Door
from companion.phones.invitation import Guest
from companion.phones.pages import Pages
from companion.phones.phone import Phone
from companion.phones.room import Room

_COOKIE = "seat"
_COOKIE_SECONDS = 90 * 24 * 3600
_CREDENTIAL = re.compile(r"[A-Za-z0-9_-]{43}")
_STATIC = Path(__file__).with_name("static")
_ASSETS = {"phone.css": "text/css", "phone.js": "text/javascript", "icon.svg": "image/svg+xml"}
_HEADERS = {
    "Content-Security-Policy": (
        "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
        "base-uri 'none'; form-action 'none'; frame-ancestors 'none'"
    ),
    "Cache-Control": "no-store",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
    "Server": "table-companion",
    "X-Content-Type-Options": "nosniff",
}
_SWEEP_SECONDS, _LAST_WORDS_SECONDS = 3.0, 0.2

# A stranger's broken request must not print over the score sheet.
_log = logging.getLogger(__name__)
_log.addHandler(logging.NullHandler())


class Server:
    def __init__(self, room: Room) -> None:
        self.room, self.pages = room, Pages(room)
        self.hosts: set[str] = set()  # under which it answers
        app = web.Application(middlewares=[self._guard], client_max_size=limits.BODY_BYTES, logger=_log)
        app.add_routes(
            [
                web.get("/static/{name}", self._asset),
                web.get("/{token}", self._page),
                web.get("/{token}/events", self._events, allow_head=False),
                web.post("/{token}/tap", self._tap),
            ]
        )
        app.on_response_prepare.append(_add_headers)
        self._runner = web.AppRunner(
            app,
            access_log=None,
            logger=_log,
            handler_cancellation=True,
            shutdown_timeout=_LAST_WORDS_SECONDS,
            auto_decompress=False,
            lingering_time=1,
        )
        self._listeners: list[asyncio.Server] = []
        self._is_stopping = False

    async def start(self) -> None:
        await self._runner.setup()
        assert self._runner.server
        self.door = Door(self._runner.server)
        self._sweeper = asyncio.create_task(self._sweep())

    async def listen(self, on: socket.socket) -> None:
        self._listeners.append(await asyncio.get_running_loop().create_server(self.door.protocol, sock=on))

    async def _sweep(self) -> None:
        while True:
            await asyncio.sleep(_SWEEP_SECONDS)
            self.door.sweep()

    async def stop(self) -> None:
        """The streams end first, and whatever has not taken its last words is cut off."""
        self._is_stopping = True
        self._sweeper.cancel()
        for listener in self._listeners:
            listener.close()
        for phone in self.room.phones.values():
            phone.wake()
        await self._runner.cleanup()
        self.door.drop_all()

    # Who gets in

    @web.middleware
    async def _guard(self, request: web.Request, handler: Handler) -> web.StreamResponse:
        token = request.match_info.get("token", "").encode(errors="replace")
        is_invited = hmac.compare_digest(token, self.room.invitation.token.encode())
        phone = self._known_phone(request) if is_invited else None
        if not self.door.allows(
            phone or request.remote, limits.FROM_A_PHONE if phone else limits.FROM_AN_ADDRESS
        ):
            raise web.HTTPTooManyRequests(headers={"Retry-After": "1"})
        host, origin = request.headers.get("Host", "").lower(), request.headers.get("Origin")
        needs_origin = origin is not None or request.method not in ("GET", "HEAD")
        if host not in self.hosts or (needs_origin and origin != f"http://{host}"):
            raise web.HTTPForbidden()
        if is_invited:
            self.door.note_invited(request.transport)
        elif request.match_info.get("name") not in _ASSETS:
            return _html(self.pages.not_invited(_language(request)), status=404)
        return await handler(request)

    def _known_phone(self, request: web.Request) -> Phone | None:
        credential = _credential(request)
        return self.room.phone_with(credential) if credential else None

    def _phone(self, request: web.Request) -> Phone:
        if (credential := _credential(request)) is None:
            raise web.HTTPUnauthorized()
        phone = self.room.phone_with(credential) or self.room.admit(
            credential, Guest(lang=_language(request))
        )
        if phone is None:
            raise web.HTTPServiceUnavailable(headers={"Retry-After": "5"})
        return phone

    # What they get

    async def _asset(self, request: web.Request) -> web.Response:
        name = request.match_info["name"]
        return web.Response(body=(_STATIC / name).read_bytes(), content_type=_ASSETS[name], charset="utf-8")

    async def _page(self, request: web.Request) -> web.Response:
        phone = self._known_phone(request)
        response = _html(self.pages.frame(phone.guest.lang if phone else _language(request)))
        # Lax, or a browser that a scanner has opened would come without it, and lose its seat.
        response.set_cookie(
            _COOKIE,
            _credential(request) or secrets.token_urlsafe(32),
            max_age=_COOKIE_SECONDS,
            path=f"/{self.room.invitation.token}",
            httponly=True,
            samesite="Lax",
        )
        return response

    async def _events(self, request: web.Request) -> web.StreamResponse:
        """Each stream draws the state as it is when its phone can take more, so nothing piles up for a slow one."""
        phone, changed = self._phone(request), asyncio.Event()
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        response.force_close()
        await response.prepare(request)
        was_online, phone.holds_seat = phone.is_online, True
        phone.streams = [*phone.streams, changed][-limits.STREAMS_PER_PHONE :]
        if not was_online:
            self.room.announce()
        changed.set()
        try:
            with suppress(ConnectionError):
                await self._stream(request, response, phone, changed)
        finally:
            phone.streams = [other for other in phone.streams if other is not changed]
            if not (phone.is_online or self._is_stopping):
                self.room.announce()
        return response

    async def _stream(
        self, request: web.Request, response: web.StreamResponse, phone: Phone, changed: asyncio.Event
    ) -> None:
        sent: dict[str, str] = {}
        while changed in phone.streams:
            is_last, news = self._is_stopping, {}
            if changed.is_set():
                changed.clear()
                parts = self.pages.parts(phone)
                news, sent = {name: part for name, part in parts.items() if sent.get(name) != part}, parts
            await response.write(f"data: {json.dumps(news, ensure_ascii=False)}\n\n".encode(errors="replace"))
            if is_last:
                return
            self.door.note_invited(request.transport)
            with suppress(TimeoutError):
                async with asyncio.timeout(limits.HEARTBEAT_SECONDS):
                    await changed.wait()

    async def _tap(self, request: web.Request) -> web.Response:
        if (request.content_length or 0) > limits.BODY_BYTES:
            raise web.HTTPRequestEntityTooLarge(limits.BODY_BYTES, request.content_length or 0)
        phone = self._phone(request)
        try:
            tap = taps.Tap.model_validate_json(await request.read())
        except ValidationError as error:
            first = error.errors()[0]
            raise web.HTTPBadRequest(
                text=ascii(f"{'.'.join(map(str, first['loc']))}: {first['msg']}")
            ) from None
        if tap.do == "ask" and not self.door.allows(phone, limits.FROM_A_PHONE, limits.COST_OF_A_QUESTION):
            raise web.HTTPTooManyRequests(headers={"Retry-After": "1"})
        return web.json_response({"used": taps.carry_out(self.room, phone, tap)})


async def _add_headers(_: web.Request, response: web.StreamResponse) -> None:
    response.headers.update(_HEADERS)


def _html(text: str, status: int = 200) -> web.Response:
    return web.Response(text=text, status=status, content_type="text/html")


def _credential(request: web.Request) -> str | None:
    value = request.cookies.get(_COOKIE, "")
    return value if _CREDENTIAL.fullmatch(value) else None


def _language(request: web.Request) -> Literal["de", "en"]:
    """The first of the two that the browser names."""
    named = re.findall(r"(?:^|,)\s*(de|en)\b", request.headers.get("Accept-Language", "").lower())
    return "de" if named[:1] == ["de"] else "en"

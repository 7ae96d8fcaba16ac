"""`python -m tools.bare_relay RECORDING`: the baseline for phones. On a tap it sends each page a ready message.

The recording is JSON: a list with an entry for each page, of its HTML and the messages before and after a tap.
"""

import asyncio
import json
import socket
import sys
from pathlib import Path

from aiohttp import web

import companion

STATIC = Path(companion.__file__).parent / "phones" / "static"


def relay(pages: list[list[str]]) -> web.Application:
    streams: list[tuple[asyncio.Queue[str], list[str]]] = []
    taps = 0

    async def page(request: web.Request) -> web.Response:
        return web.Response(text=pages[int(request.match_info["page"])][0], content_type="text/html")

    async def events(request: web.Request) -> web.StreamResponse:
        response = web.StreamResponse(headers={"Content-Type": "text/event-stream"})
        await response.prepare(request)
        queue, messages = asyncio.Queue[str](), pages[int(request.match_info["page"])][1:]
        streams.append((queue, messages))
        queue.put_nowait(messages[0])
        while True:
            await response.write(f"data: {await queue.get()}\n\n".encode())

    async def tap(_: web.Request) -> web.Response:
        nonlocal taps
        taps += 1
        for queue, messages in streams:
            queue.put_nowait(messages[taps % 2])
        return web.json_response({"used": True})

    app = web.Application()
    routes = [web.get("/{page}", page), web.get("/{page}/events", events), web.post("/{page}/tap", tap)]
    app.add_routes([web.static("/static", STATIC), *routes])
    return app


if __name__ == "__main__":
    listening = socket.create_server(("127.0.0.1", 0))
    print(f"http://127.0.0.1:{listening.getsockname()[1]}/", flush=True)
    web.run_app(relay(json.loads(Path(sys.argv[1]).read_bytes())), sock=listening, print=None)

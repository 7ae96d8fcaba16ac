"""`companion host` as a process of its own."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress


@asynccontextmanager
async def host(*arguments, port=0):
    """Gives the process and its URL, and kills it at the end."""
    command = ["-m", "companion", "host", *arguments, "--bind", "127.0.0.1", "--port", str(port), "--json"]
    process = await asyncio.create_subprocess_exec(
        sys.executable, *command, stdin=PIPE, stdout=PIPE, stderr=PIPE
    )
    try:
        line = await process.stdout.readline()
        assert line, await process.stderr.read()
        (name, url), *others = json.loads(line).items()
        assert (name, others) == ("url", [])
        yield process, url
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        await process.communicate()


def port_of(url):
    return int(url.split("/")[2].rpartition(":")[2])

"""A program in a pseudo-terminal."""

import fcntl
import os
import pty
import re
import select
import struct
import subprocess
import termios
import time
from collections.abc import Sequence
from functools import partial
from pathlib import Path
from types import TracebackType

_ESCAPES = re.compile(rb"\x1b\[[0-9;?<>=$ ]*[a-zA-Z]")


def environment(home: Path) -> dict[str, str]:
    """As users have it: Python keeps its bytecode, and colours are on."""
    inherited = {
        name: value for name, value in os.environ.items() if not name.startswith(("PYTHON", "NO_COLOR"))
    }
    return inherited | {"COMPANION_HOME": str(home), "LANGUAGE": "en", "COMPANION_BIND": "127.0.0.1"}


class Terminal:
    def __init__(self, command: Sequence[str | Path], home: Path, size: tuple[int, int] = (80, 24)) -> None:
        columns, lines = size
        self._port, program_end = pty.openpty()
        fcntl.ioctl(program_end, termios.TIOCSWINSZ, struct.pack("HHHH", lines, columns, 0, 0))
        own = {
            "TERM": "xterm-256color",
            "COLUMNS": str(columns),
            "LINES": str(lines),
        }
        self._since = time.perf_counter()
        self._process = subprocess.Popen(
            command,
            stdin=program_end,
            stdout=program_end,
            stderr=program_end,
            env=environment(home) | own,
            cwd=home.parent,
        )
        os.close(program_end)

    def __enter__(self) -> "Terminal":
        return self

    def __exit__(
        self, kind: type[BaseException] | None, error: BaseException | None, trace: TracebackType | None
    ) -> None:
        self._process.kill()
        self._process.wait()
        os.close(self._port)

    def type(self, keys: str) -> None:
        self._since = time.perf_counter()
        os.write(self._port, keys.encode())

    def signal(self, number: int) -> None:
        self._process.send_signal(number)

    def finish(self) -> tuple[int, bytes]:
        """Wait for the program's end: its exit status, and what it still wrote."""
        written = b"".join(iter(partial(self._read, 60), b""))
        return self._process.wait(60), written

    def _read(self, patience: float) -> bytes:
        try:
            return os.read(self._port, 1 << 16) if select.select([self._port], [], [], patience)[0] else b""
        except OSError:  # the program has ended
            return b""

    def wait_for(self, *texts: str) -> float:
        """Seconds from the start, or from the last keys, until all these were drawn."""
        seen = b""
        while not all(text.encode() in _ESCAPES.sub(b"", seen) for text in texts):
            if not (more := self._read(60)):
                raise TimeoutError(
                    f"{texts} did not appear in:\n{_ESCAPES.sub(b'', seen).decode(errors='replace')}"
                )
            seen += more
        return time.perf_counter() - self._since

    def wait_for_match(self, pattern: str) -> str:
        seen = b""
        while not (found := re.search(pattern.encode(), _ESCAPES.sub(b"", seen))):
            if not (more := self._read(60)):
                raise TimeoutError(f"{pattern} did not appear")
            seen += more
        return found[0].decode()

    def settle(self, quiet: float = 0.15) -> float:
        """Seconds from the last keys to the last output before a pause."""
        last = time.perf_counter()
        while self._read(quiet):
            last = time.perf_counter()
        return last - self._since

    def megabytes(self) -> float:
        return int(subprocess.check_output(["ps", "-o", "rss=", "-p", str(self._process.pid)])) / 1024

    def processor_time(self, keys: str, until: str | None = None) -> float:
        """Seconds that all the program's threads work on these keys. Linux only."""

        def so_far() -> float:
            threads = Path(f"/proc/{self._process.pid}/task").glob("*/schedstat")
            return sum(int(thread.read_text().split()[0]) for thread in threads) / 1e9

        before = so_far()
        self.type(keys)
        if until:
            self.wait_for(until)
        self.settle()
        return so_far() - before

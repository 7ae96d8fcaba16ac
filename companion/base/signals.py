"""Being told to stop."""

import asyncio
import signal
from collections.abc import Callable
from types import FrameType

_STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK")


def stop_on_signals(stop: Callable[[int], None]) -> None:
    """Have the running loop call `stop` with the signal's number, so that things are left in order."""
    loop = asyncio.get_running_loop()

    def handle(number: int, _: FrameType | None) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one does not wait
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop, number)

    for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, handle)

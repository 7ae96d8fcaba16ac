"""What terminals do that the app has to cope with: keys that are no input, and being told to stop."""

import asyncio
import signal
from collections.abc import Callable
from types import FrameType

from textual import events

# The kitty keyboard protocol reports these too, and some terminals attach a letter to them.
_NO_INPUT = {
    *("caps_lock", "scroll_lock", "num_lock", "print_screen", "pause", "menu"),
    *("iso_level3_shift", "iso_level5_shift"),
    *(
        f"{side}_{key}"
        for side in ("left", "right")
        for key in ("shift", "control", "alt", "super", "hyper", "meta")
    ),
}
_STOP_SIGNALS = ("SIGTERM", "SIGINT", "SIGHUP", "SIGQUIT", "SIGBREAK")


def is_no_input(event: events.Event) -> bool:
    """A lock or modifier key by itself."""
    return isinstance(event, events.Key) and event.key.rpartition("+")[2] in _NO_INPUT


def stop_on_signals(stop: Callable[[int], None]) -> None:
    """Have the running loop call `stop` with the signal's number, so that the terminal is put back in order."""
    loop = asyncio.get_running_loop()

    def handle(number: int, _: FrameType | None) -> None:
        signal.signal(number, signal.SIG_DFL)  # a second one does not wait
        if not loop.is_closed():
            loop.call_soon_threadsafe(stop, number)

    for number in (getattr(signal, name) for name in _STOP_SIGNALS if hasattr(signal, name)):
        if signal.getsignal(number) is not signal.SIG_IGN:  # as under nohup
            signal.signal(number, handle)

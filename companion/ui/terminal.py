"""Keys that terminals report, and that are no input."""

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


def is_no_input(event: events.Event) -> bool:
    """A lock or modifier key by itself."""
    return isinstance(event, events.Key) and event.key.rpartition("+")[2] in _NO_INPUT

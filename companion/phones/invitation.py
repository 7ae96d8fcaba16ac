"""The token and the seats, kept on disk so that phones find their way back after a restart."""

import secrets
from contextlib import suppress
from datetime import timedelta
from pathlib import Path
from typing import Literal

from pydantic import AwareDatetime, BaseModel, Field, ValidationError

from companion.base import clock, paths

_EVENING = timedelta(hours=6)


class Guest(BaseModel):
    """What lasts of a phone."""

    lang: Literal["de", "en"]
    player: str | None = None
    watches: bool = False
    keeps_score: bool = False


class Invitation(BaseModel):
    version: Literal[1] = 1
    token: str = Field(default_factory=lambda: secrets.token_urlsafe(16), pattern=r"^[A-Za-z0-9_-]{22}$")
    address: str
    port: int = Field(ge=1, le=65535)
    game_id: str | None = None  # the last that was at the table
    used: AwareDatetime = Field(default_factory=lambda: clock.now())
    guests: dict[str, Guest] = {}  # by the hash of their credential

    def holds_for(self, game_id: str | None) -> bool:
        """For its own game at any time, and for the others of that evening."""
        return (game_id is not None and game_id == self.game_id) or abs(clock.now() - self.used) < _EVENING


def _path() -> Path:
    return paths.data_dir() / "invitation.json"


def load() -> Invitation | None:
    """One that cannot be read costs no more than scanning again."""
    with suppress(OSError, ValidationError):
        return Invitation.model_validate_json(_path().read_bytes())
    return None


def save(invitation: Invitation) -> None:
    """Where the folder cannot be written, the table says so already."""
    with suppress(OSError):
        _path().parent.mkdir(parents=True, exist_ok=True)
        paths.write_whole(_path(), invitation.model_dump_json().encode())


def withdraw() -> None:
    with suppress(OSError):
        _path().unlink()

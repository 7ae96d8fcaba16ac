"""Sets the project up in `.venv` and runs it. Needs only Python 3.11 or newer.

python run.py [ARGUMENTS]        the app, or any `companion` command
python run.py test [ARGUMENTS]   the tests
"""

from __future__ import annotations  # so that an old Python gets as far as the message

import compileall
import hashlib
import os
import signal
import subprocess
import sys
import sysconfig
import venv
from pathlib import Path

ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PYTHON = VENV / ("Scripts/python.exe" if os.name == "nt" else "bin/python")
PIP = [str(PYTHON), "-m", "pip", "--disable-pip-version-check", "--quiet"]


def digest(*parts: bytes) -> str:
    return hashlib.sha256(b"\0".join(parts)).hexdigest()


def origin() -> str:
    """A hash that changes when Python is upgraded or moved, or the checkout is, but not with a patch release."""
    kind = f"{sys.version_info[:2]} {sysconfig.get_config_var('EXT_SUFFIX')}"
    home = Path(sys.base_prefix).resolve()
    return digest(kind.encode(), bytes(home), bytes(ROOT), (VENV / "pyvenv.cfg").read_bytes())


def venv_fits() -> bool:
    try:
        return PYTHON.exists() and (VENV / "origin").read_text() == origin()
    except OSError:
        return False


def install(lock: str) -> None:
    """Does nothing, and needs no network, while Python, the lock file and the checkout's place are unchanged."""
    stamp = VENV / f"{lock}.installed"
    wanted = digest((ROOT / lock).read_bytes(), (ROOT / "pyproject.toml").read_bytes())
    if venv_fits() and stamp.exists() and stamp.read_text() == wanted:
        return
    print(f"Setting up {VENV} ...", file=sys.stderr)
    try:
        if not venv_fits():
            venv.create(VENV, clear=True, with_pip=True, symlinks=os.name != "nt")
            (VENV / "origin").write_text(origin())
        subprocess.run([*PIP, "install", "-r", str(ROOT / lock)], check=True, stdout=sys.stderr)
        subprocess.run([*PIP, "install", "--no-deps", "-e", str(ROOT)], check=True, stdout=sys.stderr)
        compileall.compile_dir(ROOT / "companion", quiet=2)  # for a quick first start
        stamp.write_text(wanted)
    except (subprocess.CalledProcessError, OSError) as error:
        fail(f"Setting up failed: {error}\nIt needs the network once, and Python's venv and pip modules.")


def fail(message: str) -> None:
    print(message, file=sys.stderr)
    sys.exit(2)  # 1 would mean that a move was refused


def main(arguments: list[str]) -> None:
    if sys.version_info < (3, 11):  # noqa: UP036 (this file is what an old Python meets first)
        fail(f"Python 3.11 or newer is needed; this is {sys.version.split()[0]}.")
    if arguments[:1] == ["test"]:
        install("requirements-dev.lock")
        os.chdir(ROOT)
        subprocess.run([str(PYTHON), "-m", "tools.browser"])  # says so itself if there is none to be had
        command = [str(PYTHON), "-m", "pytest", "-q", "-n", "auto", *arguments[1:]]
    else:
        install("requirements.lock")
        command = [str(PYTHON), "-m", "companion", *arguments]
    if os.name == "nt":  # exec would hand the console back to the shell
        signal.signal(signal.SIGINT, lambda *_: None)  # the child gets Ctrl+C too, and decides
        sys.exit(subprocess.run(command).returncode)
    os.execv(PYTHON, command)


if __name__ == "__main__":
    main(sys.argv[1:])

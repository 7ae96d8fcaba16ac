"""Checks that the locks need no compiler on any system, and runs the quick tests on the lowest declared versions."""

import subprocess
import sys
import tempfile
from itertools import product
from pathlib import Path

ROOT = Path(__file__).resolve().parent.parent
UV = [sys.executable, "-m", "uv", "--quiet"]
SYSTEMS = ("pc-windows-msvc", "apple-darwin", "unknown-linux-gnu")
PROCESSORS = ("x86_64", "aarch64")


def check_wheels(pythons: list[str]) -> None:
    targets = list(product(("requirements.lock", "requirements-dev.lock"), pythons, PROCESSORS, SYSTEMS))
    for lock, python, processor, system in targets:
        target = ["--python-version", python, "--python-platform", f"{processor}-{system}"]
        resolve = [*UV, "pip", "compile", str(ROOT / lock), "--only-binary", ":all:", *target]
        if subprocess.run(resolve, stdout=subprocess.DEVNULL).returncode:
            sys.exit(f"{lock} does not resolve to wheels for Python {python} on {processor}-{system}.")
    print(f"Both locks resolve to wheels alone: {len(targets)} combinations.")


def check_lower_bounds() -> None:
    with tempfile.TemporaryDirectory() as folder:
        python = str(Path(folder, "bin", "python"))
        subprocess.run([*UV, "venv", "--python", sys.executable, folder], check=True)
        install = [*UV, "pip", "install", "--python", python]
        subprocess.run([*install, "--resolution", "lowest-direct", "--editable", str(ROOT)], check=True)
        test_tools = [
            "--constraint",
            str(ROOT / "requirements-dev.lock"),
            "pytest",
            "pytest-xdist",
            "hypothesis",
            "pillow",
            "playwright",
            "zxing-cpp",
        ]
        subprocess.run([*install, *test_tools], check=True)
        subprocess.run([python, "-m", "pytest", "-q", "-n", "auto", "-m", "quick"], check=True, cwd=ROOT)


if __name__ == "__main__":
    check_wheels(pythons=sys.argv[1:])
    check_lower_bounds()

"""Sets Spasmager up in `.venv` and starts it. Needs only Python 3.11 or newer.

python3 launch.py           the bot if DISCORD_TOKEN is set, and otherwise the demo
python3 launch.py setup     make the bot on Discord, step by step
python3 launch.py test      the tests; further arguments go to pytest
python3 launch.py COMMAND   any other command of `spasmager`, such as doctor
"""

# So that an old Python gets as far as being told so.
from __future__ import annotations

import hashlib
import os
import signal
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path
from typing import NoReturn

OLDEST_PYTHON = (3, 11)
ROOT = Path(__file__).resolve().parent
VENV = ROOT / ".venv"
PROGRAMS = VENV / ("Scripts" if os.name == "nt" else "bin")
PYTHON, SPASMAGER = str(PROGRAMS / "python"), str(PROGRAMS / "spasmager")
AS_TYPED = "py launch.py" if os.name == "nt" else "python3 launch.py"
VERSIONS = "constraints.txt"
TO_PLAY, TO_TEST = "demo,postgres", "dev"
# Asked of the bot's own settings, so that the two never read `.env` differently.
WHICH_COMMAND = """
import sys
from bot.errors import SetupError
from bot.settings import load_settings
try:
    print("run" if load_settings().token else "demo")
except (SetupError, OSError) as error:
    sys.exit(str(error))
"""


def main(arguments: Sequence[str]) -> NoReturn:
    if sys.version_info < OLDEST_PYTHON:
        sys.exit(f"Spasmager needs Python 3.11 or newer, and this is {sys.version.split()[0]}.")
    if arguments and arguments[0] in ("-h", "--help"):
        print(__doc__)
        sys.exit()
    os.chdir(ROOT)
    if arguments and arguments[0] == "test":
        install(TO_TEST)
        become([PYTHON, "-m", "pytest", "-n", "auto", "--dist", "worksteal", *arguments[1:]])
    install(TO_PLAY)
    os.environ["SPASMAGER_START_COMMAND"] = AS_TYPED
    if arguments and not arguments[0].startswith("-"):
        become([SPASMAGER, *arguments])
    become([SPASMAGER, bot_or_demo(), *arguments])


def install(extras: str) -> None:
    """Install the libraries in their recorded versions, unless `.venv` has those already."""
    if not venv_works() and subprocess.call([sys.executable, "-m", "venv", "--clear", str(VENV)]):
        sys.exit("Could not create .venv. On Debian and Ubuntu, install the package python3-venv.")
    stamp = VENV / "installed.txt"
    # The folder counts too, since a .venv holds its own path.
    wanted = b"".join((ROOT / name).read_bytes() for name in ("pyproject.toml", VERSIONS))
    digest = hashlib.sha256(wanted + bytes(ROOT)).hexdigest()
    if stamp.exists() and stamp.read_text() in (f"{digest} {extras}", f"{digest} {TO_TEST}"):
        return
    print("Installing Spasmager and its libraries in .venv ...", file=sys.stderr, flush=True)
    pip = [PYTHON, "-m", "pip", "install", "--quiet", "--disable-pip-version-check"]
    # Unlike the flags, these also reach the tools that build the package. Old pips ignore the second.
    pinned = {**os.environ, "PIP_CONSTRAINT": VERSIONS, "PIP_BUILD_CONSTRAINT": VERSIONS}
    if subprocess.call([*pip, "--editable", f".[{extras}]"], env=pinned):
        sys.exit("Could not install the libraries: see pip's message, and the systems in docs/setup.md.")
    stamp.write_text(f"{digest} {extras}")


def venv_works() -> bool:
    """It finds no pip if it is only half made, or if the Python that made it is gone or upgraded."""
    try:
        return not subprocess.call([PYTHON, "-c", "import pip"], stderr=subprocess.DEVNULL)
    except OSError:
        return False


def bot_or_demo() -> str:
    asked = subprocess.run([PYTHON, "-c", WHICH_COMMAND], stdout=subprocess.PIPE, text=True)
    if asked.returncode:
        sys.exit(asked.returncode)
    command = asked.stdout.strip()
    if command == "demo":
        advice = f"To play on Discord, run: {AS_TYPED} setup"
        print("DISCORD_TOKEN is not set, so here is the demo.", advice, flush=True)
    return command


def become(command: Sequence[str]) -> NoReturn:
    """Hand this process over, so that signals reach the command and its exit status is ours."""
    if os.name != "nt":
        os.execv(command[0], list(command))
    # Windows cannot do that, but sends Ctrl+C to both processes: this one waits for the other.
    child = subprocess.Popen(command)
    signal.signal(signal.SIGINT, signal.SIG_IGN)
    sys.exit(child.wait())


if __name__ == "__main__":
    main(sys.argv[1:])

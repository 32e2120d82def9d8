import os
import subprocess
import sys

NAME = "Søren 🎲 派对"


def test_redirected_streams_are_utf8_whatever_the_systems_code_page():
    program = "import sys, bot.console; bot.console.use_utf8(); s = input(); print(s, len(s)); sys.exit(s)"
    as_on_windows = os.environ | {"PYTHONIOENCODING": "cp1252"}
    command = [sys.executable, "-c", program]
    result = subprocess.run(command, input=NAME, capture_output=True, encoding="utf-8", env=as_on_windows)
    assert (result.stdout, result.stderr) == (f"{NAME} {len(NAME)}\n", f"{NAME}\n")

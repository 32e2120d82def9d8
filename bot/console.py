"""The command line's standard streams."""

import io
import sys


def use_utf8() -> None:
    """Read and write UTF-8 on every system.

    Windows gives a redirected stream a code page that lacks emoji and most scripts, which any name can hold.
    """
    for stream in (sys.stdin, sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(encoding="utf-8", errors="backslashreplace")

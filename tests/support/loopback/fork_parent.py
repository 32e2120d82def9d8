"""The process that `forking` forks from: python -m tests.support.loopback.fork_parent SOCKET"""

import contextlib
import gc
import json
import os
import pkgutil
import runpy
import select
import socket
import sys
from importlib import import_module

from bot.i18n import LANGUAGES, Texts
from tests.support.pictures import blank_pictures

_LIBRARIES = "aiosqlite", "alembic.command", "asyncpg", "sqlalchemy.dialects.postgresql.asyncpg"


def prepare():
    for package in ("bot", "cogs"):
        for module in pkgutil.iter_modules(import_module(package).__path__, f"{package}."):
            if module.name != "bot.demo":
                import_module(module.name)
    for library in _LIBRARIES:
        import_module(library)
    # For good: its children draw no pictures.
    blank_pictures().start()
    for language in LANGUAGES:
        Texts(language)("command-about")
    # Or each child's collector would copy every page.
    gc.freeze()


def serve(address):
    """Returns only in a child, with its request."""
    with socket.create_server(address, family=socket.AF_UNIX) as listener:
        print("ready")
        while sys.stdin not in select.select([sys.stdin, listener], [], [])[0]:
            connection, _ = listener.accept()
            with connection, connection.makefile("rw") as line:
                if not os.fork():
                    return _fork_and_report(line)
    with contextlib.suppress(ChildProcessError):
        while os.waitpid(-1, os.WNOHANG)[0]:
            pass
    sys.exit()


def _fork_and_report(line):
    request = json.loads(line.readline())
    if not (pid := os.fork()):
        return request
    try:
        print(pid, file=line, flush=True)
        print(os.waitstatus_to_exitcode(os.waitpid(pid, 0)[1]), file=line, flush=True)
    finally:
        os._exit(0)


def become(command, folder, env, log):
    os.dup2(os.open(os.devnull, os.O_RDONLY), 0)
    for output in (1, 2):
        os.dup2(os.open(log, os.O_WRONLY | os.O_APPEND), output)
    os.chdir(folder)
    os.environ.clear()
    os.environ.update(env)
    sys.argv = command
    runpy.run_module(command[0], run_name="__main__")


if __name__ == "__main__":
    prepare()
    become(*serve(sys.argv[1]))

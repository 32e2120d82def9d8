"""Saving the token in `.env`."""

import os
import sys
from pathlib import Path
from tempfile import TemporaryDirectory

from dotenv import set_key


def save_token(file: Path, token: str) -> None:
    """Write the token into the file, which keeps its other lines and its owner.

    It is replaced whole, and only the owner can read it.
    """
    file = file.resolve()
    with TemporaryDirectory(prefix=".env-", dir=file.parent) as folder:
        draft = Path(folder, ".env")
        draft.write_text(file.read_text("utf-8-sig") if file.exists() else "", "utf-8")
        # Docker's --env-file would take quotes for a part of the token.
        set_key(draft, "DISCORD_TOKEN", token, quote_mode="never")
        draft.chmod(0o600)
        if sys.platform != "win32" and os.geteuid() == 0 and file.exists():
            os.chown(draft, file.stat().st_uid, file.stat().st_gid)
        draft.replace(file)

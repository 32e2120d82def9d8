"""The snapshot in `released/` of what a release made public.

python -m tests.compatibility.snapshot COMMIT    take a new one
python -m tests.compatibility.snapshot --check   see that it is true of its commit, if git has that
"""

import json
import os
import subprocess
import sys
import tempfile
from pathlib import Path

CHECKOUT = Path(__file__).parents[2]
PACKAGES = ("assets", "board_renderer", "bot", "cogs")
RELEASED = Path(__file__).with_name("released")


def released(name):
    return (RELEASED / name).read_text(encoding="utf-8")


def snapshot_of(commit):
    """The text of each file."""
    with tempfile.TemporaryDirectory() as folder:
        archive = subprocess.check_output(["git", "archive", commit, *PACKAGES], cwd=CHECKOUT)
        subprocess.run(["tar", "-x"], input=archive, cwd=folder, check=True)
        inherited = {name: value for name, value in os.environ.items() if not name.startswith("SPASMAGER_")}
        printed = subprocess.check_output(
            [sys.executable, Path(__file__).with_name("interfaces.py")],
            cwd=folder,
            env=inherited | {"PYTHONPATH": folder, "SPASMAGER_DATABASE_URL": "sqlite:///spasmager.db"},
        )
    interfaces, component_ids = json.loads(printed)
    lines = (f'"{name}": {json.dumps(interfaces[name], ensure_ascii=False)}' for name in sorted(interfaces))
    return {
        "commit.txt": f"{commit}\n",
        "interfaces.json": "{\n" + ",\n".join(lines) + "\n}\n",
        "component-ids.txt": "\n".join(component_ids) + "\n",
    }


def take(revision):
    commit = subprocess.check_output(["git", "rev-parse", f"{revision}^{{commit}}"], cwd=CHECKOUT, text=True)
    for name, text in snapshot_of(commit.strip()).items():
        (RELEASED / name).write_text(text, encoding="utf-8")


def check():
    commit = released("commit.txt").strip()
    if subprocess.call(["git", "cat-file", "-e", commit], cwd=CHECKOUT, stderr=subprocess.DEVNULL):
        print(f"The history lacks {commit:.7}, so the snapshot is taken at its word.")
    elif differing := [name for name, text in snapshot_of(commit).items() if released(name) != text]:
        sys.exit(f"Not what {commit:.7} made public: {', '.join(differing)} in {RELEASED}")
    else:
        print(f"The snapshot is true of {commit:.7}.")


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--check"]:
            check()
        case [revision] if not revision.startswith("-"):
            take(revision)
        case _:
            sys.exit(__doc__)

"""`launch.py` in a folder of its own, with programs in `.venv` that only note how they were called."""

import os
import shutil
import signal
import subprocess
import sys
from pathlib import Path

import pytest

CHECKOUT = Path(__file__).parents[1]
pytestmark = pytest.mark.skipif(os.name == "nt", reason="the stand-in programs are shell scripts")

PYTHON = f"""#!/bin/sh
[ "$1" = -c ] && PYTHONPATH='{CHECKOUT}' exec '{sys.executable}' "$@"
echo "python $*" >> calls
[ "$2" != pip ] || cat "$PIP_CONSTRAINT" > versions-installed
[ ! -e "$2-fails" ]
"""
SPASMAGER = """#!/bin/sh
echo "spasmager $*" >> calls
[ "$1" != setup ] || echo "$SPASMAGER_START_COMMAND"
[ -e keep-running ] || exit 0
trap 'exit 42' TERM INT
echo running
for _ in $(seq 600); do sleep 0.05; done
"""


@pytest.fixture
def project(tmp_path):
    folder = tmp_path / "my bøt"
    programs = folder / ".venv" / "bin"
    programs.mkdir(parents=True)
    for name in ("launch.py", "pyproject.toml", "constraints.txt"):
        shutil.copy(CHECKOUT / name, folder)
    for name, script in {"python": PYTHON, "spasmager": SPASMAGER}.items():
        (programs / name).write_text(script)
        (programs / name).chmod(0o755)
    return folder


def command(project, *arguments):
    # -S: it must do without any library.
    return [sys.executable, "-S", project / "launch.py", *arguments]


def launch(project, *arguments):
    """The result, with `calls`: what was installed, and then what was started."""
    calls = project / "calls"
    calls.write_text("")
    result = subprocess.run(command(project, *arguments), capture_output=True, text=True)
    result.calls = [line.split()[-1] if " pip " in line else line for line in calls.read_text().splitlines()]
    return result


def test_without_a_token_it_opens_the_demo_and_points_at_setup(project):
    (project / ".env").write_text("# DISCORD_TOKEN=abc\nDISCORD_TOKEN=\n")
    result = launch(project, "--no-browser")
    assert result.calls == [".[demo,postgres]", "spasmager demo --no-browser"]
    assert "DISCORD_TOKEN is not set" in result.stdout and "python3 launch.py setup" in result.stdout


def test_a_token_is_read_as_the_bot_reads_it_and_runs_the_bot(project):
    (project / ".env").write_bytes('\ufeffexport DISCORD_TOKEN = "abc"\r\n'.encode())
    result = launch(project)
    assert (result.calls[-1], result.stdout) == ("spasmager run", "")


def test_setup_learns_how_the_bot_is_started(project):
    assert launch(project, "setup").stdout == "python3 launch.py\n"


def test_a_wrong_setting_starts_nothing(project):
    (project / ".env").write_text("SPASMAGER_SWEEP_SECONDS=often")
    result = launch(project)
    assert (result.returncode, result.calls) == (1, [".[demo,postgres]"])
    assert result.stderr.splitlines()[-1].startswith("SPASMAGER_SWEEP_SECONDS: ")


@pytest.mark.parametrize("changed", ["pyproject.toml", "constraints.txt"])
def test_it_installs_the_recorded_versions_again_only_when_more_or_others_are_needed(project, changed):
    assert launch(project, "doctor").calls == [".[demo,postgres]", "spasmager doctor"]
    assert launch(project, "doctor").calls == ["spasmager doctor"]
    assert launch(project, "test").calls == [".[dev]", "python -m pytest -n auto --dist worksteal"]
    assert launch(project, "test", "-x").calls == ["python -m pytest -n auto --dist worksteal -x"]
    assert launch(project, "doctor").calls == ["spasmager doctor"]
    with (project / changed).open("a") as file:
        file.write("\n")
    assert launch(project, "doctor").calls == [".[demo,postgres]", "spasmager doctor"]
    assert (project / "versions-installed").read_text() == (project / "constraints.txt").read_text()


def test_an_installation_that_failed_is_tried_again(project):
    (project / "pip-fails").touch()
    result = launch(project, "test")
    assert (result.returncode, result.calls) == (1, [".[dev]"])
    (project / "pip-fails").unlink()
    assert launch(project, "test").calls[0] == ".[dev]"


def test_failing_tests_fail_the_launcher(project):
    (project / "pytest-fails").touch()
    assert launch(project, "test").returncode == 1


def test_a_signal_reaches_the_bot_and_its_exit_status_comes_back(project):
    (project / "keep-running").touch()
    with subprocess.Popen(command(project, "run"), stdout=subprocess.PIPE, text=True) as process:
        assert process.stdout.readline() == "running\n"
        process.send_signal(signal.SIGTERM)
    assert process.returncode == 42


def test_a_venv_that_cannot_be_made_gets_advice(project):
    shutil.rmtree(project / ".venv")
    (project / ".venv").write_text("in the way")
    result = launch(project, "test")
    assert result.returncode == 1
    assert result.stderr.splitlines()[-1].startswith("Could not create .venv")


@pytest.mark.parametrize("replacement", [None, "#!/bin/sh\nexit 1\n"], ids=["removed", "upgraded"])
def test_a_venv_whose_python_has_changed_is_made_anew(project, monkeypatch, replacement):
    launch(project, "doctor")
    python = project / ".venv" / "bin" / "python"
    if replacement:
        python.write_text(replacement)
    else:
        python.unlink()
        python.symlink_to(project / "gone")
    # The new .venv is a real one, so its pip is kept from fetching anything.
    monkeypatch.setenv("PIP_NO_INDEX", "1")
    result = launch(project, "doctor")
    assert "Installing Spasmager" in result.stderr and "Traceback" not in result.stderr
    assert subprocess.call([python, "-c", "import pip"]) == 0

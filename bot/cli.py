"""The `spasmager` command. Each subcommand imports what it needs, so that the bot itself stays small."""

import json
import re
import sys
from collections.abc import Iterator
from contextlib import contextmanager
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from bot.boards.loading import BOARDS
from bot.console import use_utf8
from bot.engine.variant import Variant
from bot.errors import SetupError
from bot.i18n import LANGUAGES
from bot.settings import load_settings

# Typer offers a Literal's values as choices. These come from the assets, which a type checker cannot see.
if TYPE_CHECKING:
    _Language = str
    _Board = str
else:
    _Language, _Board = Literal[LANGUAGES], Literal[BOARDS]

app = typer.Typer(
    callback=use_utf8,
    help="The Danish party game Spasmager as a Discord bot.",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
)
deck_app = typer.Typer(help="Work with deck files.", no_args_is_help=True)
app.add_typer(deck_app, name="deck")


@contextmanager
def _one_line_errors() -> Iterator[None]:
    try:
        yield
    except (SetupError, OSError) as error:
        typer.echo(str(error), err=True)
        raise typer.Exit(1) from None


# Typer's own complaint about a further argument would print it, and it is likely to be the token.
@app.command(context_settings={"allow_extra_args": True, "ignore_unknown_options": True})
def setup(
    context: typer.Context,
    token_stdin: Annotated[
        bool, typer.Option("--token-stdin", help="Read the token from standard input, and ask nothing.")
    ] = False,
    wait: Annotated[
        int | None,
        typer.Option(min=0, help="Seconds to wait for a server. Default: 900, or 0 with no terminal."),
    ] = None,
) -> None:
    """Make the bot on Discord step by step, save its token in .env, and invite it to a server."""
    from bot.setup.steps import run_setup

    with _one_line_errors():
        if context.args:
            raise SetupError(
                "setup takes only --token-stdin and --wait. A token in a command would stay in its history."
            )
        at_terminal = sys.stdin.isatty()
        # Read from a terminal, the token would show. It is asked for instead.
        pasted = sys.stdin.read() if token_stdin and not at_terminal else None
        run_setup(pasted, interactive=at_terminal, wait=(900 if at_terminal else 0) if wait is None else wait)


@app.command()
def run(
    shards: Annotated[
        str | None, typer.Option(help="This process's shards, like 0-3 or 0,2. Default: all.")
    ] = None,
    shard_count: Annotated[
        int | None, typer.Option(min=1, help="The number of shards in all. Default: 1.")
    ] = None,
) -> None:
    """Connect to Discord and run the bot."""
    from bot.running import process

    with _one_line_errors():
        process.run(load_settings(), parse_shards(shards, shard_count), shard_count or 1)


@app.command()
def demo(
    language: _Language = "en",
    port: Annotated[int | None, typer.Option(min=1, max=65535, help="Default: any free one.")] = None,
    browser: Annotated[bool, typer.Option(help="Open the page in the default browser.")] = True,
) -> None:
    """Play the real bot in the browser, on a simulated Discord. Needs no token."""
    from bot.demo.starting import run_demo

    with _one_line_errors():
        run_demo(language, port, open_browser=browser)


def parse_shards(given: str | None, shard_count: int | None) -> list[int] | None:
    if given is None:
        return None
    if shard_count is None:
        raise SetupError("--shards needs --shard-count, the number of shards in all processes together.")
    ids: set[int] = set()
    for part in given.split(","):
        match = re.fullmatch(r"\s*(\d+)(?:-(\d+))?\s*", part)
        if not match or not int(match[1]) <= int(match[2] or match[1]) < shard_count:
            raise SetupError(
                f"--shards takes numbers from 0 to {shard_count - 1}, like 0-3 or 0,2, not {part!r}."
            )
        ids.update(range(int(match[1]), int(match[2] or match[1]) + 1))
    return sorted(ids)


@app.command()
def simulate(
    games: Annotated[int, typer.Option(min=1)] = 100,
    players: Annotated[int, typer.Option(min=2, max=6)] = 4,
    variant: Annotated[int, typer.Option(min=min(Variant), max=max(Variant))] = Variant.usual().value,
    board: _Board = "short",
    seed: int = 0,
    log: Annotated[Path | None, typer.Option(help="Write the game log here, as JSON Lines.")] = None,
    boards: Annotated[
        Path | None, typer.Option(help="Save the picture of every turn in this folder.")
    ] = None,
) -> None:
    """Play whole games with the engine, and print their lengths and each seat's share of wins."""
    from bot import simulation
    from bot.boards.loading import load_board

    with _one_line_errors():
        played = simulation.simulate(games, players, variant, load_board(board), seed)
        figures = simulation.report(played, players, log, boards)
    typer.echo(f"{games} games, {players} players, variant {variant}, {board} board")
    typer.echo("\n".join(figures))


@app.command()
def backup(file: Path) -> None:
    """Write a snapshot of the database to a new file. Safe while the bot runs."""
    import asyncio

    from bot.storage.backups.copying import back_up
    from bot.storage.database import Database

    async def write() -> str:
        async with Database(load_settings().database_url) as database:
            return f"Backed up {database} to {file}. Games: {await back_up(database, file)}."

    with _one_line_errors():
        typer.echo(asyncio.run(write()))


@app.command()
def restore(file: Path) -> None:
    """Fill an empty database, SQLite or PostgreSQL, from a backup."""
    import asyncio

    from bot.storage.backups.copying import restore as fill
    from bot.storage.database import Database

    async def read() -> str:
        async with Database(load_settings().database_url) as database:
            return f"Restored {file} to {database}. Games: {await fill(file, database)}."

    with _one_line_errors():
        typer.echo(asyncio.run(read()))


@app.command()
def doctor(
    online: Annotated[
        bool, typer.Option("--online", help="Also check the token, permissions and commands with Discord.")
    ] = False,
    channel: Annotated[
        str | None,
        typer.Option(help="With --online: post and remove test messages in this channel (name, id or link)."),
    ] = None,
    user: Annotated[
        int | None,
        typer.Option(min=1, help="With --channel: the id of who gets the test DM. Default: the bot's owner."),
    ] = None,
) -> None:
    """Check settings, database and assets. Exits 0 if all is well, 1 on a warning, 2 on a failure."""
    import asyncio
    from datetime import UTC, datetime

    from bot.doctor.diagnosis import Diagnosis
    from bot.doctor.offline import examine

    if (channel and not online) or (user and not channel):
        raise typer.BadParameter("--user needs --channel, and --channel needs --online.")
    levels = []

    def report(diagnosis: Diagnosis) -> None:
        levels.append(diagnosis.level)
        typer.echo(str(diagnosis))

    for diagnosis in asyncio.run(examine(datetime.now(UTC))):
        report(diagnosis)
    if online:
        from bot.doctor.online import examine_online

        asyncio.run(examine_online(channel, user, report))
    raise typer.Exit(max(levels).value)


@deck_app.command()
def check(
    file: Path,
    sheet: Annotated[
        list[str] | None, typer.Option(help="The name of a sheet that holds cards. May be repeated.")
    ] = None,
    column: Annotated[
        list[str] | None, typer.Option(help="The letter of a column that holds cards. May be repeated.")
    ] = None,
    heading: Annotated[bool | None, typer.Option(help="Whether the first row is a heading.")] = None,
    split: Annotated[bool | None, typer.Option(help="Whether a text file's lines have columns.")] = None,
    bullets: Annotated[bool | None, typer.Option(help="Whether lines begin with a list's marks.")] = None,
) -> None:
    """Read a deck file as the bot does, which guesses whatever no option says.

    Prints one JSON object a card. Errors, warnings and what was left out go to stderr.
    """
    from dataclasses import replace

    from bot.decks.deck import MAX_FILE_BYTES
    from bot.decks.files.layout import Choices
    from bot.decks.files.reading import read_deck_file
    from bot.decks.left_out import column_letter, left_out
    from bot.decks.placeholders import name_warnings
    from bot.decks.problems import DeckError
    from bot.i18n import Texts

    texts, choices = Texts("en"), Choices(heading=heading, split=split, is_list=bullets)
    with _one_line_errors(), file.open("rb") as source:
        data = source.read(MAX_FILE_BYTES + 1)
        try:
            reading = read_deck_file(data, file.name, choices)
            if sheet:
                names = {each.name: index for index, each in enumerate(reading.sheets) if each.rows}
                choices = replace(choices, sheets=_positions("sheet", sheet, names))
                reading = read_deck_file(data, file.name, choices)
            if column:
                free = (each for each in reading.layouts if not each.is_fixed)
                letters = {column_letter(index): index for each in free for index in each.sheet.columns}
                choices = replace(choices, columns=_positions("column", column, letters))
                reading = read_deck_file(data, file.name, choices)
            for line in left_out(reading, texts):
                typer.echo(f"Left out: {line}", err=True)
            if reading.problems:
                raise DeckError(*reading.problems)
        except DeckError as error:
            raise SetupError("\n".join(problem.describe(texts) for problem in error.problems)) from None
    for warning in name_warnings(reading.deck, texts):
        typer.echo(warning, err=True)
    for card in reading.deck.cards:
        fields = {name: value for name, value in vars(card).items() if value}
        # Bytes, so that the output is UTF-8 on every system.
        typer.echo(json.dumps(fields, ensure_ascii=False).encode())


def _positions(kind: str, given: list[str], known: dict[str, int]) -> frozenset[int]:
    """Where the sheets or columns with these names are, whatever their case."""
    folded = {name.casefold(): index for name, index in known.items()}
    for name in given:
        if name.casefold() not in folded:
            offered = ", ".join(filter(None, known)) or "none"
            raise SetupError(f"There is no {kind} {name!r} to choose. The file offers: {offered}.")
    return frozenset(folded[name.casefold()] for name in given)

"""`spasmager doctor`: checks that change nothing and never call Discord. `online` has those that do."""

from collections.abc import Callable
from datetime import datetime, timedelta
from zoneinfo import ZoneInfo

from board_renderer.lettering import width_of
from bot.boards.loading import BOARDS, load_board
from bot.decks.builtin import BUILTIN_DECKS, builtin_deck
from bot.doctor.diagnosis import Diagnosis, Level, some
from bot.doctor.sample import sample_board
from bot.engine.game import MAX_PLAYERS, players_served
from bot.errors import SetupError
from bot.i18n import LANGUAGES, message_keys, required_keys
from bot.settings import Settings, load_settings
from bot.storage.backups.daily_backup import (
    advice_on_lost_games,
    backup_folder,
    backups_of_lost_games,
    newest_backup,
)
from bot.storage.database import REVISIONS, Database
from bot.storage.health import Health, health_of
from bot.table.clock import LATE
from bot.table.preferences import language_defaults

# One is made on each date, so a healthy bot's newest is at most a day and an hour old.
_STALE_BACKUP = timedelta(days=2)


async def examine(now: datetime) -> list[Diagnosis]:
    try:
        settings = load_settings()
    except (SetupError, OSError) as error:
        diagnoses = [Diagnosis(Level.FAIL, "settings", str(error))]
    else:
        diagnoses = [_token(settings), *await _database(settings, now)]
    assets = {"boards": _boards, "cards": _cards, "languages": _languages, "pictures": _pictures}
    return diagnoses + [_asset(topic, check) for topic, check in assets.items()]


def _token(settings: Settings) -> Diagnosis:
    if settings.token is None:
        return Diagnosis(Level.FAIL, "settings", "DISCORD_TOKEN is not set")
    return Diagnosis(Level.OK, "settings", "DISCORD_TOKEN is set (only --online tries it)")


async def _database(settings: Settings, now: datetime) -> list[Diagnosis]:
    lost = []
    try:
        async with Database(settings.database_url) as database:
            with database.explaining(f"Cannot look through the backups of {database}"):
                for backup in await backups_of_lost_games(database):
                    lost.append(Diagnosis(Level.WARN, "lost games", advice_on_lost_games(backup)))
            return [*await _contents(database, settings, now), *lost]
    except SetupError as error:
        return [Diagnosis(Level.FAIL, "database", str(error)), *lost]


async def _contents(database: Database, settings: Settings, now: datetime) -> list[Diagnosis]:
    revision = await database.revision()
    if revision != REVISIONS[-1]:
        state = f"is at the older revision {revision}" if revision else "has not been used yet"
        return [Diagnosis(Level.WARN, "database", f"{database} {state}; `spasmager run` prepares it")]
    with database.explaining(f"Cannot read the database {database}"):
        health = await health_of(database, now)
        backups = _backups(database, settings, now)
    return [Diagnosis(Level.OK, "database", f"{database}, revision {revision}"), backups, *_games(health)]


def _backups(database: Database, settings: Settings, now: datetime) -> Diagnosis:
    folder, newest = backup_folder(database), newest_backup(database)
    advice = "The bot makes one daily while it runs, and its log says why if it cannot"
    if folder is None or not settings.daily_backups:
        return Diagnosis(Level.OK, "backups", "the bot makes none of this database; see `spasmager backup`")
    if newest is None:
        # The folder is made at the first attempt.
        return Diagnosis(Level.WARN if folder.exists() else Level.OK, "backups", f"none yet. {advice}")
    hours = max(0, (now - newest) // timedelta(hours=1))
    if now - newest >= _STALE_BACKUP:
        return Diagnosis(
            Level.WARN, "backups", f"the newest is {hours // 24} days old, in {folder}. {advice}"
        )
    age = {0: "under an hour", 1: "an hour"}.get(hours, f"{hours} hours")
    return Diagnosis(Level.OK, "backups", f"the newest is {age} old, in {folder}")


def _games(health: Health) -> list[Diagnosis]:
    def diagnosis(alarm: object, topic: str, text: str) -> Diagnosis:
        return Diagnosis(Level.WARN if alarm else Level.OK, topic, text)

    count, late = health.games, f"over {LATE.seconds // 60} minutes late"
    games = (
        f"{count['playing']} waiting for a player, {count['paused']} paused, {count['lobby']} in the lobby"
    )
    if health.unreadable:
        games += f", {len(health.unreadable)} unreadable ({some(health.unreadable)})"
    messages = (
        f"{health.late} {late}, {health.on_their_way} on their way, "
        f"{health.parked} kept for games without a channel"
    )
    return [
        diagnosis(health.unreadable, "games", games),
        diagnosis(health.overdue_deadlines, "overdue deadlines", f"{health.overdue_deadlines} {late}"),
        diagnosis(health.late, "undelivered messages", messages),
    ]


def _asset(topic: str, check: Callable[[], str]) -> Diagnosis:
    try:
        return Diagnosis(Level.OK, topic, check())
    except Exception as error:
        # A damaged file can fail in any way, and the other checks are still wanted.
        return Diagnosis(Level.FAIL, topic, f"{type(error).__name__}: {error}")


def _boards() -> str:
    return ", ".join(f"{name} has {len(load_board(name).fields)} fields" for name in BOARDS)


def _cards() -> str:
    for language in LANGUAGES:
        for name in BUILTIN_DECKS:
            deck = builtin_deck(name, language)
            if not deck.activities or players_served(len(deck.grades)) < MAX_PLAYERS:
                raise ValueError(f"the {name} deck in {language} is too small")
    return f"{len(BUILTIN_DECKS)} decks in each language"


def _languages() -> str:
    keys = {language: message_keys(language) for language in LANGUAGES}
    wanted = set().union(*map(required_keys, LANGUAGES))
    for language, own in keys.items():
        if not own or wanted - own:
            raise LookupError(f"{language} lacks {some(sorted(wanted - own)) or 'every message'}")
        ZoneInfo(language_defaults(language).zone or "UTC")
    return f"{len(wanted)} messages in {', '.join(LANGUAGES)}"


def _pictures() -> str:
    width_of("æøå", 20, "Medium")
    for name in BOARDS:
        sample_board(name)
    return "the fonts load, and every board can be drawn"

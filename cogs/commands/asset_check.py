"""At start-up: a board or a language that was added must be whole, or the error names its file."""

from functools import cache
from zoneinfo import ZoneInfoNotFoundError

from board_renderer.geometry import plan_of
from bot.boards.loading import BOARDS, load_board
from bot.boards.scenes import layout_of
from bot.decks.builtin import BUILTIN_DECKS, builtin_deck
from bot.errors import SetupError
from bot.i18n import LANGUAGES, message_keys, required_keys
from bot.table.preferences import language_defaults


@cache
def check_assets() -> None:
    for name in BOARDS:
        try:
            plan_of(layout_of(load_board(name)))
        except ValueError as error:
            raise SetupError(f"assets/boards/{name}.json: {error}") from None
    for language in LANGUAGES:
        _check_language(language)


def _check_language(language: str) -> None:
    folder = f"assets/locales/{language}"
    if missing := sorted(required_keys() - message_keys(language)):
        raise SetupError(f"{folder} lacks {len(missing)} of the messages, such as {', '.join(missing[:5])}")
    try:
        language_defaults(language).check()
    except (ValueError, ZoneInfoNotFoundError) as error:
        raise SetupError(f"{folder}/language.ftl: {error}") from None
    try:
        for deck in BUILTIN_DECKS:
            builtin_deck(deck, language)
    except (ValueError, OSError) as error:
        raise SetupError(str(error)) from None

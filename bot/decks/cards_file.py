"""Reading and checking one language's built-in cards, `assets/cards/CODE.toml`."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import Annotated

from pydantic import AfterValidator, BaseModel, BeforeValidator, Field, StringConstraints, ValidationError

from bot.decks.deck import MAX_CARD_LENGTH
from bot.engine.cards import EFFECTS, GRADES


def _one_of(allowed: tuple[str, ...]) -> AfterValidator:
    def check(value: str) -> str:
        if value not in allowed:
            raise ValueError(f"{value!r} is not one of {', '.join(allowed)}")
        return value

    return AfterValidator(check)


_Text = Annotated[str, StringConstraints(strip_whitespace=True, min_length=1, max_length=MAX_CARD_LENGTH)]
_Grade = Annotated[str, _one_of(GRADES)]


class _GradeEntry(BaseModel, extra="forbid"):
    effect: Annotated[str, _one_of(EFFECTS)]
    text: _Text


class ActivityEntry(BaseModel, extra="forbid"):
    text: _Text
    # What a computer player answers.
    answer: _Text | None = None


_TextOrEntry = Annotated[
    ActivityEntry, BeforeValidator(lambda entry: {"text": entry} if isinstance(entry, str) else entry)
]


class CardsFile(BaseModel, extra="forbid"):
    """Grades and their spare texts by grade, and activities by kind."""

    grades: dict[_Grade, list[_GradeEntry]]
    spare_texts: dict[_Grade, list[_Text]] = Field(default_factory=dict)
    mixed: dict[str, list[_TextOrEntry]]
    room: dict[str, list[_TextOrEntry]]


@cache
def read_cards_file(language: str) -> CardsFile:
    try:
        source = (files("assets") / "cards" / f"{language}.toml").read_text(encoding="utf-8-sig")
        return CardsFile.model_validate(tomllib.loads(source))
    except OSError as error:
        fault = f"the file cannot be read ({error.strerror})"
    except ValidationError as error:
        fault = "; ".join(f"{'.'.join(map(str, each['loc']))}: {each['msg']}" for each in error.errors())
    except ValueError as error:
        fault = str(error)
    raise cards_file_error(language, fault)


def cards_file_error(language: str, fault: str) -> ValueError:
    return ValueError(f"assets/cards/{language}.toml: {fault}")

"""Everything players read, from the Fluent files in `assets/locales`: one folder a language."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser, ast

from bot.errors import SetupError

DEFAULT_LANGUAGE = "en"
_FOLDER = files("assets") / "locales"
LANGUAGES = tuple(sorted(folder.name for folder in _FOLDER.iterdir() if folder.is_dir()))


def language_of(locale: object) -> str:
    """The language for a Discord locale, such as `da` or `sv-SE`."""
    return known_language(locale) or DEFAULT_LANGUAGE


def known_language(locale: object) -> str | None:
    codes = str(locale), str(locale).partition("-")[0]
    return next((code for code in codes if code in LANGUAGES), None)


def resources(language: str) -> Iterator[ast.Resource]:
    yield from _parsed(language)


@cache
def _parsed(language: str) -> list[ast.Resource]:
    found = []
    for source in (_FOLDER / language).iterdir():
        if source.name.endswith(".ftl"):
            path = f"assets/locales/{language}/{source.name}"
            try:
                found.append(FluentParser(with_spans=False).parse(source.read_text(encoding="utf-8-sig")))
            except UnicodeDecodeError:
                raise SetupError(f"{path}: it is not UTF-8 text") from None
            for entry in found[-1].body:
                if isinstance(entry, ast.Junk):
                    raise SetupError(f"{path}: {entry.annotations[0].message}, in {entry.content!r:.80}")
    return found


def message_keys(language: str) -> set[str]:
    entries = (entry for resource in resources(language) for entry in resource.body)
    return {entry.id.name for entry in entries if isinstance(entry, ast.Message)}


def required_keys(language: str = DEFAULT_LANGUAGE) -> set[str]:
    """Those of its messages that every language must have. An unnamed board goes by its file's name."""
    return {key for key in message_keys(language) if not key.startswith(("board-name-", "choice-board-"))}


@cache
def _bundle(language: str) -> FluentBundle:
    bundle = FluentBundle([language], use_isolating=False)
    # A stored game plays on after its language's folder has gone.
    for resource in resources(language_of(language)):
        bundle.add_resource(resource)
    return bundle


@dataclass(frozen=True)
class Texts:
    """Looks up messages in one language: `Texts("da")("lobby-title", host=name)`."""

    language: str

    def __call__(self, key: str, /, **arguments: object) -> str:
        return _format(self.language, key, **arguments)

    def get(self, key: str) -> str | None:
        """For a message that a language need not have, such as the name of a board that was added."""
        return self(key) if _bundle(self.language).has_message(key) else None


def in_every_language(key: str) -> list[str]:
    return [Texts(language)(key) for language in LANGUAGES]


# A turn's message takes some fifty look-ups, and most are the same as the last turn's.
@lru_cache(maxsize=1024, typed=True)
def _format(language: str, key: str, /, **arguments: object) -> str:
    bundle = _bundle(language)
    pattern = bundle.get_message(key).value
    assert pattern is not None
    text, errors = bundle.format_pattern(pattern, arguments)
    if errors:
        raise LookupError(f"message {key!r} in {language}: {errors[0]}")
    return str(text)

"""Everything players read, in Danish and English, from the Fluent files in `assets/locales`."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import cache, lru_cache
from importlib.resources import files

from fluent.runtime import FluentBundle
from fluent.syntax import FluentParser, ast

LANGUAGES = ("da", "en")


def language_of(locale: object) -> str:
    """The language for a Discord locale."""
    return "da" if str(locale) == "da" else "en"


def resources(language: str) -> Iterator[ast.Resource]:
    for source in (files("assets") / "locales" / language).iterdir():
        if source.name.endswith(".ftl"):
            yield FluentParser(with_spans=False).parse(source.read_text(encoding="utf-8"))


@cache
def _bundle(language: str) -> FluentBundle:
    bundle = FluentBundle([language], use_isolating=False)
    for resource in resources(language):
        bundle.add_resource(resource)
    return bundle


@dataclass(frozen=True)
class Words:
    """Looks up messages in one language: `Words("da")("lobby-title", host=name)`."""

    language: str

    def __call__(self, key: str, /, **arguments: object) -> str:
        return _format(self.language, key, **arguments)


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

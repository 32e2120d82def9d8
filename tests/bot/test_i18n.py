"""Everything players read exists in both languages."""

import re
from importlib.resources import files

import pytest
from fluent.syntax import FluentParser, ast

from bot.i18n import LANGUAGES, Texts
from bot.table.refusals import Refusal


def messages(language):
    """Each message's id, and the variables and commands that it names."""
    found = {}
    for file in (files("assets") / "locales" / language).iterdir():
        source = file.read_text(encoding="utf-8")
        for entry in FluentParser().parse(source).body:
            assert not isinstance(entry, ast.Junk), entry.content
            if isinstance(entry, ast.Message):
                assert entry.id.name not in found
                found[entry.id.name] = set(
                    re.findall(r"\$\w+|`/[a-z ]+`", source[entry.span.start : entry.span.end])
                )
    return found


def test_danish_and_english_have_the_same_messages_variables_and_commands():
    assert messages("da") == messages("en")


@pytest.mark.parametrize("language", LANGUAGES)
def test_every_message_can_be_formatted(language):
    for key, names in messages(language).items():
        if "$date" not in names:
            assert Texts(language)(key, **{name[1:]: 2 for name in names if name[0] == "$"})


def test_every_refusal_has_its_message():
    assert {f"refusal-{reason}" for reason in Refusal} <= messages("en").keys()


def test_numbers_are_written_the_local_way():
    assert [Texts(language)("average", value=7.0) for language in ("da", "en")] == ["7,0", "7.0"]

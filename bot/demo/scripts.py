"""Changes simcord's own page as it is served: it knows only English, and has no hooks for this.

Only its source is changed, so nothing that a player or the bot writes can be taken for one of its phrases.
"""

import html
import re
from collections.abc import Iterator

from bot.i18n import Texts

# By their message, `demo-page-NAME`: the strings in simcord's scripts that a visitor can come across.
_PHRASES = {
    "write": ["`Message ${channel.glyph}${channel.name}`"],
    "private": ['"Only you can see this"'],
    "edited": ['" (edited)"'],
    "used": ["`${invoker} used `"],
    "archived": ['"Archived"'],
    "disclaimer": [
        '`This form will be submitted to ${modal.application_name || "this application"}. '
        "Do not share passwords or other sensitive information.`"
    ],
    "submit": ['"Submit"'],
    "cancel": ['"Cancel"'],
    "apply": ['"Apply"'],
    "close": ['"Close modal"', '"Close image preview"', '"Exit command mode"'],
    "zoom-in": ['"Zoom image"'],
    "zoom-out": ['"Fit image"'],
    "original": ['"Open original image"'],
    "required": ['"This field is required."'],
    "too-short": ["`Enter at least ${component.min_length} characters.`"],
    "invalid": [
        '"Enter a valid value."',
        '"Choose an available option."',
        '"Value length is outside the allowed range."',
        '"Value is outside the allowed range."',
    ],
    "choose": ['"Select an option"', '"Select one or more options"', '"Choose at least one value."'],
    "chosen": ["`${selected.length} selected. Choose ${minimum}–${maximum} options.`"],
    "too-few": ['`Choose at least ${minimum} option${minimum === 1 ? "" : "s"}.`'],
    "too-many": ["`Choose no more than ${maximum} options.`"],
    "drop": ['"Drop files here or "'],
    "files": ["`Upload up to ${component.max_values ?? 1} files, 10 MiB per file.`"],
    "file": ['"Choose file"'],
    "too-large": [
        '"File exceeds the 10 MiB per-file limit."',
        '"Uploads exceed the 25 MiB aggregate limit."',
    ],
    "more": ['`+${remaining} ${displayed.length ? "more" : "options"}`'],
    "options": [
        '"OPTIONS"',
        "`OPTIONS MATCHING ${current.toUpperCase()}`",
        "`OPTIONS MATCHING ${field.value.toUpperCase()}`",
        "`OPTIONS MATCHING ${input.value.toUpperCase()}`",
    ],
    "members": ['"MEMBERS"'],
    "no-options": ['"No options match"'],
}
# Strings that mean something else in other places, each with the code before it.
_PHRASES_AFTER = {
    "one-message": ("thread.message_count === 1 ? ", '"message"'),
    "messages": (" : ", '"messages"'),
    "browse": ('"upload-browse", ', '"browse"'),
}
# The text of these elements in its HTML.
_ELEMENTS = {
    "empty": "No messages in this channel.",
    "older": "Load earlier messages",
    "newer": "Newer messages",
    "newest": "New messages · jump to latest",
}
_CODE = {
    # Options show their translated names, which `translate_picker` adds.
    '"command-pill-label", option.name': '"command-pill-label", option.label',
    "[focused.name, focused.description": "[focused.label, focused.description",
    "({ name: option.name, value: option.name,": "({ name: option.label, value: option.name,",
    # Opening a list draws every message again. Pictures must keep their room, or it moves and closes.
    "image.height = height;": "image.height = height; image.style.aspectRatio = width / height;",
    # Discord asks for suggestions as soon as a field is entered, and simcord only once it is typed in.
    'const current = String(field.value || "");': (
        'const current = String(field.value || ""); '
        "if (autocomplete.option !== option.name) queryAutocomplete(option, current);"
    ),
}
_EXPRESSION = re.compile(r"\$\{.*?\}")


def replacements(texts: Texts) -> Iterator[tuple[str, str]]:
    """Pieces of simcord's source, each with what takes its place."""
    for name, (before, phrase) in _PHRASES_AFTER.items():
        yield before + phrase, before + _translated(name, phrase, texts)
    for name, phrases in _PHRASES.items():
        yield from ((phrase, _translated(name, phrase, texts)) for phrase in phrases)
    for name, text in _ELEMENTS.items():
        yield f">{text}<", f">{html.escape(texts(f'demo-page-{name}'))}<"
    yield from _CODE.items()


def adapted(source: str, texts: Texts) -> str:
    for old, new in replacements(texts):
        source = source.replace(old, new)
    return source


def _translated(name: str, phrase: str, texts: Texts) -> str:
    """A JavaScript string. The message gets the phrase's expressions as `$first`, `$second` and `$third`."""
    expressions = dict(zip(("first", "second", "third"), _EXPRESSION.findall(phrase), strict=False))
    text = texts(f"demo-page-{name}", **expressions).replace("\\", "\\\\").replace("`", "\\`")
    # Fluent drops spaces at either end.
    before, after = (" " if character == " " else "" for character in (phrase[1], phrase[-2]))
    return f"`{before}{text}{after}`"

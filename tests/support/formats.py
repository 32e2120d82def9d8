"""What Discord asks of a request's body, beyond the sizes that simcord checks. Each check raises."""

import io
import re

import discord
from simcord.backend import errors
from simcord.backend.errors import BackendError
from simcord.components import walk_components

MAX_FILE_BYTES = 10 * 1024 * 1024
EMBED_PICTURES = ("image", "thumbnail")

_SILENT = 1 << 12
_LOCALES = {locale.value for locale in discord.Locale}
_COMMAND_NAME = re.compile(r"[-_\w]{1,32}")
_REFERABLE_FILE = re.compile(r"attachment://[A-Za-z0-9_.-]+")


def check_notification(body):
    """Discord would take such a message, and push it empty: only `content` reaches a lock screen."""
    if (body.get("flags") or 0) & _SILENT:
        return
    first_line = (body.get("content") or "").partition("\n")[0]
    if not first_line.strip():
        raise errors.invalid_form_body("a message that is not silent has no content to notify with")


def check_length(what, text, least, most):
    if not isinstance(text, str) or not least <= len(text) <= most:
        raise errors.invalid_form_body(f"{what}: must be {least} to {most} characters: {text!r:.120}")


def check_files(files):
    if len(files) > 10:
        raise errors.invalid_form_body("files: at most 10")
    for file in files:
        check_length(f"alt text of {file.filename}", file.description or "", 0, 1024)
        start = file.fp.tell()
        size = file.fp.seek(0, io.SEEK_END) - start
        file.fp.seek(start)
        if size > MAX_FILE_BYTES:
            raise BackendError(413, 40005, f"Request entity too large: {file.filename}")


def check_components(components):
    for component in walk_components(components or ()):
        kind = component.get("type")
        if kind == 2 and not (component.get("label") or component.get("emoji") or component.get("sku_id")):
            raise errors.invalid_form_body("a button needs a label or an emoji")
        if kind == 4:
            check_length("text input", component.get("value") or "", 0, component.get("max_length", 4000))
        if kind == 17 and not component.get("components"):
            raise errors.invalid_form_body("a container cannot be empty")
        for holder in (component, *component.get("items", ())):
            url = (holder.get("media") or holder.get("file") or {}).get("url", "")
            if url.startswith("attachment://") and not _REFERABLE_FILE.fullmatch(url):
                raise errors.invalid_form_body(f"{url}: only ASCII letters, digits, _, - and . can be named")


def check_embedded_files(body, files, earlier=None):
    """Discord would take an embed that names a file which its message lacks, and show no picture.

    An edit that leaves `attachments` out keeps the `earlier` message's files. A list keeps those in it.
    A file's own alt text is not read out in an embed, whose picture needs its own.
    """
    kept = earlier.attachments if earlier else []
    if "attachments" in body:
        listed = {str(file["id"]) for file in body["attachments"] or ()}
        kept = [file for file in kept if file["id"] in listed]
    names = {file["filename"] for file in kept} | {file.filename for file in files}
    for embed in body.get("embeds", earlier and earlier.embeds) or ():
        for shown in (embed[place] for place in EMBED_PICTURES if place in embed):
            url = shown["url"]
            name = url.removeprefix("attachment://")
            if name != url and not (name in names and _REFERABLE_FILE.fullmatch(url)):
                raise errors.invalid_form_body(f"{url}: an embed names a file that its message lacks")
            check_length(f"alt text of {url} in an embed", shown.get("description"), 1, 1024)


def _spellings(what, entry, field):
    """The field in the default language and in every translation."""
    translations = entry.get(f"{field}_localizations") or {}
    if unknown := translations.keys() - _LOCALES:
        raise errors.invalid_form_body(f"{what}: unknown locales {sorted(unknown)}")
    return [entry.get(field), *translations.values()]


def check_commands(commands):
    slash_commands = [command for command in commands if command.get("type", 1) == 1]
    _check_distinct("commands", slash_commands)
    for command in commands:
        if command.get("type", 1) != 1:
            for name in _spellings("context menu", command, "name"):
                check_length("context menu name", name, 1, 32)
        elif _check_command(f"/{command['name']}", command) > 8000:
            raise errors.invalid_form_body(f"/{command['name']}: over 8,000 characters in all")


def _check_command(what, command):
    """Check a command, group or option, and return its size as Discord counts it."""
    names, descriptions = _spellings(what, command, "name"), _spellings(what, command, "description")
    for name in names:
        if not _COMMAND_NAME.fullmatch(name) or name != name.lower():
            raise errors.invalid_form_body(f"{what}: {name!r} is not one lower-case word of 1 to 32 letters")
    for description in descriptions:
        check_length(f"{what} description", description, 1, 100)
    options = command.get("options") or []
    if len(options) > 25:
        raise errors.invalid_form_body(f"{what}: at most 25 options")
    required = [bool(option.get("required")) for option in options]
    if required != sorted(required, reverse=True):
        raise errors.invalid_form_body(f"{what}: required options must come first")
    _check_distinct(what, options)
    size = max(map(len, names)) + max(map(len, descriptions))
    size += check_choices(what, command.get("choices") or [])
    return size + sum(_check_command(f"{what} {option['name']}", option) for option in options)


def _check_distinct(what, siblings):
    """No name may be a sibling's in the same language, or a sibling's default name."""
    defaults = [sibling["name"] for sibling in siblings]
    taken = set()
    for sibling in siblings:
        for locale, name in {None: sibling["name"], **(sibling.get("name_localizations") or {})}.items():
            if (locale, name) in taken or (name != sibling["name"] and name in defaults):
                raise errors.invalid_form_body(f"{what}: the name {name!r} is used twice")
            taken.add((locale, name))


def check_choices(what, choices):
    if len(choices) > 25:
        raise errors.invalid_form_body(f"{what}: at most 25 choices")
    size = 0
    for choice in choices:
        names = _spellings(what, choice, "name")
        for name in names:
            check_length(f"{what} choice", name, 1, 100)
        check_length(f"{what} choice value", str(choice["value"]), 0, 100)
        size += max(map(len, names)) + len(str(choice["value"]))
    return size

"""Slash commands in the page's language, picked from its list or typed in full."""

import re
from collections.abc import Mapping, Sequence
from typing import Any

from simcord import SetupError
from simcord.enums import OptionType
from simcord.interactions import command_leaves, parse_option_input
from simcord.preview._commands import entry_for_leaf

from bot.i18n import Texts

# A command, an option or a choice, as it is registered with Discord.
Registered = dict[str, Any]
_OPTION_NAME = re.compile(r"\s([^\W\d][\w-]*):")


class TypingError(ValueError):
    """Says what is wrong, in the page's language."""


class CommandReader:
    """Reads `/spasmager new variant:2`. Names count in English too, as they do on Discord."""

    def __init__(self, commands: Sequence[Registered], people: Mapping[str, int], texts: Texts) -> None:
        self._commands, self._people, self._texts = commands, people, texts

    def read(self, text: str) -> dict[str, Any]:
        """The request that the page's own command picker would have sent."""
        invocation, *pairs = _OPTION_NAME.split(text.strip())
        root, path, leaf = self._command(invocation)
        declared, given = leaf.get("options") or [], {}
        for name, value in zip(pairs[::2], pairs[1::2], strict=True):
            option = self._named(name, declared)
            if option is None:
                raise self._error("option", name=name, command=invocation, known=self._listed(declared))
            given[option["name"]] = self._value(option, value.strip())
        for option in declared:
            if option.get("required") and option["name"] not in given:
                problem = "file" if option["type"] == OptionType.ATTACHMENT else "missing"
                raise self._error(problem, name=self._name(option))
        fingerprint = entry_for_leaf(root, path, leaf)["schemaFingerprint"]
        return {"command_id": root["id"], "path": path, "schema_fingerprint": fingerprint, "options": given}

    def _command(self, invocation: str) -> tuple[Registered, list[str], Registered]:
        typed, found, choices = invocation.removeprefix("/").split(), list[Registered](), self._commands
        while not found or _has_subcommands(found[-1]):
            command = self._named(typed[len(found)], choices) if len(typed) > len(found) else None
            if command is None:
                raise self._error("command", command=invocation, known=self._listed(choices))
            found.append(command)
            choices = command.get("options") or []
        if extra := typed[len(found) :]:
            raise self._error("stray", text=" ".join(extra), known=self._listed(choices))
        return found[0], [command["name"] for command in found], found[-1]

    def _value(self, option: Registered, typed: str) -> str | bool:
        known: dict[str, str | bool] = {}
        match option["type"]:
            case OptionType.ATTACHMENT:
                raise self._error("file", name=self._name(option))
            case OptionType.USER:
                known = {f"@{name}": str(user_id) for name, user_id in self._people.items()}
                typed = f"@{typed.removeprefix('@')}"
            case OptionType.BOOLEAN:
                known = {"True": True, "False": False}
            case _ if choices := option.get("choices"):
                for choice in choices:
                    # A choice is named like "short: one ring".
                    if typed.casefold() in (str(choice["value"]), self._name(choice).casefold()):
                        return str(choice["value"])
                    known[self._name(choice).partition(":")[0]] = str(choice["value"])
        if not known:
            try:
                parse_option_input("", option, typed)
            except SetupError:
                raise self._error("value", name=self._name(option), value=typed) from None
            return typed
        for label, value in known.items():
            if label.casefold() == typed.casefold():
                return value
        raise self._error("choice", name=self._name(option), value=typed, known=", ".join(known))

    def _named(self, typed: str, among: Sequence[Registered]) -> Registered | None:
        return next((each for each in among if typed.casefold() in (each["name"], self._name(each))), None)

    def _name(self, registered: Registered) -> str:
        return _translated(registered, "name", self._texts)

    def _listed(self, among: Sequence[Registered]) -> str:
        return ", ".join(map(self._name, among)) or "–"

    def _error(self, problem: str, **details: str) -> TypingError:
        return TypingError(self._texts(f"demo-typed-{problem}", **details))


def translate_picker(entries: Sequence[dict[str, Any]], commands: Sequence[Registered], texts: Texts) -> None:
    """Changes what simcord's list shows. It sends options by name, so those get a label as well."""
    for entry in entries:
        names, among = [], commands
        for name in entry["path"]:
            command = next(each for each in among if each["name"] == name)
            names.append(_translated(command, "name", texts))
            among = command.get("options") or []
        entry.update(invocation=" ".join(names), description=_translated(command, "description", texts))
        for shown, option in zip(entry["options"], among, strict=True):
            shown["label"] = _translated(option, "name", texts)
            shown["description"] = _translated(option, "description", texts)
            for shown_choice, choice in zip(shown["choices"], option.get("choices") or [], strict=True):
                shown_choice["name"] = _translated(choice, "name", texts)


def _translated(registered: Registered, field: str, texts: Texts) -> str:
    return str((registered.get(f"{field}_localizations") or {}).get(texts("demo-locale"), registered[field]))


def _has_subcommands(command: Registered) -> bool:
    return command_leaves(command)[0][1] is not command

"""What people and their scripts rely on: slash commands, the command line, settings and component ids.

Each is a name with its traits. As a script this prints them, for whichever `bot` is on the path, so it
imports nothing from the tests.
"""

import asyncio
import inspect
import json
from typing import Annotated, Literal, get_args, get_origin, get_type_hints

import simcord
import typer

from bot.cli import app
from bot.client import create_bot
from bot.settings import Settings

# Narrowing what is accepted is a break, and widening it is none.
_LOWEST = ("min", "min_value", "min_length", "minimum", "exclusiveMinimum", "minLength")
_HIGHEST = ("max", "max_value", "max_length", "maximum", "maxLength")


def interfaces_of(env):
    """Of a bot that has started in the simulator."""
    slash = (found for command in env.backend.commands[None].values() for found in _slash("/", command))
    return dict([*slash, *_command_line("spasmager", typer.main.get_command(app)), *_settings()])


def breaks(released, current):
    found = []
    for name, traits in released.items():
        found += [f"{name}: {fault}" for fault in _faults(traits, current.get(name))]
    for name in current.keys() - released.keys():
        parent = name.rpartition(" ")[0]
        if current[name].get("required") and (parent in released or name.startswith("$")):
            found.append(f"{name}: is new and required")
    return sorted(found)


def _faults(old, new):
    if new is None:
        yield "is gone"
        return
    if new.get("required") and not old.get("required"):
        yield "is now required"
    for trait in ("type", "danish"):
        if trait in old and old[trait] != new.get(trait):
            yield f"its {trait} was {old[trait]!r}, and is {new.get(trait)!r}"
    for traits, narrower in ((_LOWEST, max), (_HIGHEST, min)):
        for trait in new.keys() & traits:
            if trait not in old or narrower(old[trait], new[trait]) != old[trait]:
                yield f"its {trait} is now {new[trait]}"
    if "choices" in new and "choices" not in old:
        yield "now takes only some choices"
    for value, danish in old.get("choices", {}).items() if "choices" in new else ():
        if value not in new["choices"]:
            yield f"its choice {value} is gone"
        elif danish != new["choices"][value]:
            yield f"its choice {value} was {danish!r} in Danish, and is {new['choices'][value]!r}"


def _slash(prefix, command):
    name = prefix + command["name"]
    traits = {"type": command.get("type", 1), "danish": _danish(command), **_limits(command)}
    if command.get("required"):
        traits["required"] = True
    if choices := command.get("choices"):
        traits["choices"] = {str(choice["value"]): _danish(choice) for choice in choices}
    yield name, traits
    for option in command.get("options") or ():
        yield from _slash(f"{name} ", option)


def _danish(named):
    return (named.get("name_localizations") or {}).get("da", named["name"])


def _command_line(name, command):
    yield name, {}
    arguments = [parameter for parameter in command.params if parameter.param_type_name == "argument"]
    for parameter in command.params:
        traits = _accepted(get_type_hints(command.callback, include_extras=True)[parameter.name])
        traits |= {"required": True} if parameter.required else {}
        if parameter in arguments:
            yield f"{name} <{arguments.index(parameter) + 1}>", traits
        else:
            traits["type"] = "flag" if parameter.is_flag else "value"
            yield from ((f"{name} {flag}", traits) for flag in (*parameter.opts, *parameter.secondary_opts))
    for child, subcommand in getattr(command, "commands", {}).items():
        yield from _command_line(f"{name} {child}", subcommand)


def _accepted(hint):
    kind, *details = get_args(hint) if get_origin(hint) is Annotated else [hint]
    limits = {key: limit for detail in details for key, limit in _limits(vars(detail)).items()}
    return limits | (
        {"choices": dict.fromkeys(map(str, get_args(kind)))} if get_origin(kind) is Literal else {}
    )


def _settings():
    schema = Settings.model_json_schema()
    for key, field in schema["properties"].items():
        accepted = field.get("anyOf", [field])[0]
        traits = {"type": accepted.get("type"), **_limits(accepted)}
        name = key if key.isupper() else Settings.model_config["env_prefix"] + key.upper()
        yield f"${name}", traits | ({"required": True} if key in schema.get("required", ()) else {})


def _component_ids(bot):
    for action, handler in sorted(bot.get_cog("Router").handlers.items()):
        _, *parameters = inspect.signature(handler).parameters.values()
        yield ":".join(["spasmager", action, *(f"<{p.annotation.__name__}>" for p in parameters)])


def _limits(described):
    return {key: described[key] for key in (*_LOWEST, *_HIGHEST) if described.get(key) is not None}


async def _main():
    async with simcord.run(create_bot()) as env:
        print(json.dumps([interfaces_of(env), list(_component_ids(env.bot))]))
        await env.bot.stores.database.close()


if __name__ == "__main__":
    asyncio.run(_main())

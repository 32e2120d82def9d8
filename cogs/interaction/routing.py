"""How an extension adds its slash commands, buttons and forms."""

import inspect
import logging
from collections.abc import Awaitable, Callable, Mapping
from functools import wraps
from typing import Any

import discord
from discord import app_commands
from discord.ext import commands

from bot.client import DiscordFailure, Spasmager, localised
from bot.decks.names import loosely
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.forms import without_content_mark
from cogs.interaction.handling import handle
from cogs.messages.layout import ID_PREFIX
from cogs.messages.text import clip

log = logging.getLogger(__name__)

# A handler takes the call, and then a command's options or the rest of a component's id.
Handler = Callable[..., Awaitable[None]]
# From what has been typed so far to labels by value.
Suggester = Callable[[InteractionContext, str], Awaitable[Mapping[str, str]]]
_MAX_SUGGESTIONS = 25


class Router(commands.Cog):
    """Finds the handler of a button or form by its id alone, so that any process can, after any restart."""

    def __init__(self) -> None:
        self.handlers: dict[str, Handler] = {}

    @classmethod
    def of(cls, bot: Spasmager) -> "Router":
        router = bot.get_cog(cls.__name__)
        assert isinstance(router, cls)
        return router

    @commands.Cog.listener()
    async def on_interaction(self, interaction: discord.Interaction[Spasmager]) -> None:
        data: Any = interaction.data or {}
        custom_id = without_content_mark(data.get("custom_id", ""))
        if custom_id.startswith(f"{ID_PREFIX}:"):
            await handle(interaction, lambda ctx: self.dispatch(ctx, custom_id))

    async def dispatch(self, ctx: InteractionContext, custom_id: str) -> None:
        action, _, rest = custom_id.removeprefix(f"{ID_PREFIX}:").partition(":")
        try:
            handler = self.handlers[action]
            _, *parameters = inspect.signature(handler).parameters.values()
            given = rest.split(":", len(parameters) - 1) if parameters else []
            arguments = [
                parameter.annotation(text) for parameter, text in zip(parameters, given, strict=False)
            ]
            # An argument that a later release has added has a default, for the buttons that lack it.
            inspect.signature(handler).bind(ctx, *arguments)
        except (KeyError, TypeError, ValueError):
            raise UserError("unknown-button") from None
        await handler(ctx, *arguments)


def add_taps(bot: Spasmager, **handlers: Handler) -> None:
    Router.of(bot).handlers.update(handlers)


def add_command(
    group: app_commands.Group, name: str, handler: Handler, /, **suggesters: Suggester
) -> app_commands.Command[Any, ..., None]:
    """Add a subcommand. Its names, descriptions and choices are messages in `commands.ftl`."""

    @wraps(handler)
    async def callback(interaction: discord.Interaction[Spasmager], **options: Any) -> None:
        await handle(interaction, lambda ctx: handler(ctx, **options))

    key = "-".join(("command", *group.qualified_name.split()[1:], name))
    command: app_commands.Command[Any, ..., None] = app_commands.Command(
        name=localised(key), description=localised(f"{key}-about"), callback=callback
    )
    # In one call, since each call resets the options that it does not name.
    abouts = {
        option.name: "option-game-about" if option.name == "game" else f"{key}-{option.name}"
        for option in command.parameters
    }
    app_commands.describe(**{option: localised(about) for option, about in abouts.items()})(command)
    for parameter in command.parameters:
        option = parameter.name
        app_commands.rename(**{option: localised(f"option-{option}")})(command)
        if choices := [
            app_commands.Choice(name=localised(f"choice-{option}-{choice.value}"), value=choice.value)
            for choice in parameter.choices
        ]:
            app_commands.choices(**{option: choices})(command)
    for option, suggester in suggesters.items():
        command.autocomplete(option)(_autocomplete(suggester))
    group.add_command(command)
    return command


def _autocomplete(suggester: Suggester) -> Any:
    async def suggest(
        interaction: discord.Interaction[Spasmager], typed: str
    ) -> list[app_commands.Choice[str]]:
        wanted = typed.strip().casefold()
        try:
            labels = await suggester(InteractionContext(interaction), wanted)
        except DiscordFailure as error:
            log.warning("Nothing could be suggested: %s", error)
            return []
        words = list(map(loosely, wanted.split()))
        matching = [
            (value, label)
            for value, label in labels.items()
            if all(word in loosely(f"{label} {value}") for word in words)
        ]
        return [
            app_commands.Choice(name=clip(label, 100), value=value)
            for value, label in matching[:_MAX_SUGGESTIONS]
        ]

    return suggest

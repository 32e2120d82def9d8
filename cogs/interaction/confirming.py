"""Asking before something that cannot be undone."""

from cogs.interaction.context import Call
from cogs.messages.layout import Style, button, row, say


async def confirm(call: Call, question: str, label: str, action: str, *arguments: object) -> None:
    yes = button(label, action, *arguments, style=Style.danger)
    await call.reply(
        say(question) + row(yes, button(call.words("button-cancel"), "cancel", call.words.language))
    )

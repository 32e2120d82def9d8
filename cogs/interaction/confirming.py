"""Asking before something that cannot be undone."""

from cogs.interaction.context import InteractionContext
from cogs.messages.layout import Style, button, row, say


async def confirm(
    ctx: InteractionContext, question: str, label: str, action: str, *arguments: object
) -> None:
    yes = button(label, action, *arguments, style=Style.danger)
    # A menu that stayed would be out of date once the answer is yes.
    await (ctx.rewrite if ctx.is_from_the_menu else ctx.reply)(
        say(question) + row(yes, button(ctx.texts("button-cancel"), "cancel", ctx.texts.language))
    )

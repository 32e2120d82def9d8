"""The form for an answer: a performer's, an onlooker's or a rehearsal."""

from discord import ui

from bot.storage.records import Submission
from cogs.interaction import forms
from cogs.interaction.attachments import attached_picture
from cogs.interaction.context import InteractionContext, UserError
from cogs.messages.text import plain

MAX_ANSWER = 1000


async def ask_for_answer(
    ctx: InteractionContext, custom_id: str, title: str, activity: str, earlier: Submission | None = None
) -> None:
    text = forms.text_field(
        ctx.texts("form-answer-text"), MAX_ANSWER, required=False, filled=earlier.text if earlier else None
    )
    picture = forms.picture_field(ctx.texts("form-answer-picture"))
    await forms.open_form(ctx, custom_id, ctx.texts(title), ui.TextDisplay(plain(activity)), text, picture)


async def receive_answer(ctx: InteractionContext) -> Submission:
    """Acknowledges the form."""
    text, file = forms.submitted_text(ctx), forms.submitted_file(ctx)
    await ctx.acknowledge()
    if not text and not file:
        raise UserError("empty-answer")
    filename, picture = await attached_picture(ctx, file) if file else (None, None)
    return Submission(text=text, filename=filename, picture=picture)

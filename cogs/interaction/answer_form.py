"""The form for an answer: a performer's, an onlooker's or a rehearsal."""

from dataclasses import replace

from discord import ui

from bot.storage.records import Post
from cogs.interaction import forms
from cogs.interaction.attachments import attached_picture
from cogs.interaction.context import InteractionContext, UserError
from cogs.messages.text import plain, small

MAX_ANSWER, _MAX_DESCRIPTION = 1000, 300


async def ask_for_answer(
    ctx: InteractionContext,
    custom_id: str,
    title: str,
    activity: str,
    earlier: Post | None = None,
    note: str = "",
) -> None:
    texts, earlier = ctx.texts, earlier or Post()
    await forms.open_form(
        ctx,
        custom_id,
        texts(title),
        ui.TextDisplay(f"{plain(activity)}\n{small(note)}" if note else plain(activity)),
        forms.text_field(texts("form-answer-text"), MAX_ANSWER, required=False, filled=earlier.text),
        forms.picture_field(
            texts("form-answer-picture"), texts("form-answer-keeps-picture") if earlier.filename else None
        ),
        forms.description_field(
            texts("form-answer-description"),
            texts("form-answer-description-about"),
            _MAX_DESCRIPTION,
            earlier.description,
        ),
    )


async def receive_answer(ctx: InteractionContext) -> Post:
    """Acknowledge the form, and read it. The answer may be empty: see `in_place_of`."""
    text, file = forms.submitted_text(ctx), forms.submitted_file(ctx)
    description = forms.submitted_description(ctx)
    ctx.typed = "\n".join(filter(None, (text, description)))
    await ctx.acknowledge()
    filename, picture = await attached_picture(ctx, file) if file else (None, None)
    return Post(text=text, filename=filename, picture=picture, description=description)


async def in_place_of(ctx: InteractionContext, answer: Post, game_id: int, earlier: int | None) -> Post:
    """The answer to store. It keeps the picture of the one that it replaces, as a form cannot."""
    store = ctx.stores.posts
    if earlier and not answer.picture and (picture := await store.picture(game_id, earlier)):
        before = (await store.of_game(game_id)).get(earlier, Post())
        answer = replace(answer, filename=before.filename, picture=picture)
    if not answer.has_words:
        raise UserError("empty-answer")
    return answer

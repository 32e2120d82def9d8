"""The form for an answer: a performer's, an onlooker's or a rehearsal."""

from typing import Any

from discord import ui

from bot.storage.records import Post
from cogs.interaction import forms
from cogs.interaction.context import Call, Mistake
from cogs.interaction.uploads import NotAPicture, PictureTooLarge, clean_picture
from cogs.messages.text import plain

MAX_ANSWER = 1000
MAX_PICTURE_BYTES = 8 * 1024 * 1024


async def ask_for_answer(
    call: Call, custom_id: str, title: str, activity: str, earlier: Post | None = None
) -> None:
    text = forms.text_field(
        call.words("form-answer-text"), MAX_ANSWER, required=False, filled=earlier.text if earlier else None
    )
    picture = forms.picture_field(call.words("form-answer-picture"))
    await forms.open_form(call, custom_id, call.words(title), ui.TextDisplay(plain(activity)), text, picture)


async def receive_answer(call: Call) -> Post:
    """Acknowledges the form."""
    text, file = forms.submitted_text(call), forms.submitted_file(call)
    await call.acknowledge()
    if not text and not file:
        raise Mistake("empty-answer")
    filename, picture = await _picture(call, file) if file else (None, None)
    return Post(text=text, filename=filename, picture=picture)


async def _picture(call: Call, file: dict[str, Any]) -> tuple[str, bytes]:
    if file["size"] > MAX_PICTURE_BYTES:
        raise Mistake("picture-too-large")
    try:
        suffix, picture = await call.services.painter.slowly(clean_picture, await forms.download(call, file))
    except NotAPicture:
        raise Mistake("not-a-picture") from None
    except PictureTooLarge:
        raise Mistake("picture-too-many-pixels") from None
    return f"answer{suffix}", picture

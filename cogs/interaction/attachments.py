"""Taking the picture that comes with a form, or saying why not."""

from typing import Any

from cogs.interaction import forms
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.uploads import NotAPicture, PictureTooLarge, clean_picture

MAX_PICTURE_BYTES = 8 * 1024 * 1024


async def attached_picture(ctx: InteractionContext, file: dict[str, Any]) -> tuple[str, bytes]:
    if file["size"] > MAX_PICTURE_BYTES:
        raise UserError("picture-too-large")
    try:
        suffix, picture = await ctx.services.drawing_threads.slowly(
            clean_picture, await forms.download(ctx, file)
        )
    except NotAPicture:
        raise UserError("not-a-picture") from None
    except PictureTooLarge:
        raise UserError("picture-too-many-pixels") from None
    return f"answer{suffix}", picture

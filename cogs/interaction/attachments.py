"""Taking the picture that comes with a form, or saying why not."""

import asyncio
from mimetypes import guess_type
from typing import Any
from weakref import WeakKeyDictionary

import discord

from cogs.interaction import forms
from cogs.interaction.context import InteractionContext, UserError
from cogs.interaction.uploads import AnimationTooLarge, NotAPicture, PictureTooLarge, clean_picture

# What Discord lets everyone upload. With a larger WebP, the process could pass 450 MB.
MAX_PICTURE_MB = 20
SPOILER = "SPOILER_"
# The download waits its turn too, or every file in the queue would lie in memory.
_locks: WeakKeyDictionary[discord.Client, asyncio.Lock] = WeakKeyDictionary()


async def attached_picture(ctx: InteractionContext, file: dict[str, Any]) -> tuple[str, bytes]:
    """The filename and the bytes to post. The name of a spoiler starts with `SPOILER`."""
    kinds = file.get("content_type"), guess_type(file["filename"])[0]
    if any(kind and kind.startswith(("audio/", "video/")) for kind in kinds):
        raise UserError("picture-is-recording")
    if file["size"] > MAX_PICTURE_MB * 2**20:
        raise UserError("picture-too-large", most=MAX_PICTURE_MB)
    try:
        async with _locks.setdefault(ctx.bot, asyncio.Lock()):
            suffix, picture = await ctx.services.drawing_threads.slowly(
                clean_picture, await forms.download(ctx, file)
            )
    except NotAPicture:
        raise UserError("not-a-picture") from None
    except AnimationTooLarge:
        raise UserError("picture-too-many-frames") from None
    except PictureTooLarge:
        raise UserError("picture-too-many-pixels") from None
    covered = (
        file["filename"].startswith(SPOILER) or file.get("flags", 0) & discord.AttachmentFlags.spoiler.flag
    )
    return f"{SPOILER if covered else ''}answer{suffix}", picture

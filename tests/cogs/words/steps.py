"""Deleting the bot's messages, and reading all that is left of them."""

from tests.cogs.steps import all_text


async def delete(party, *messages):
    """As a moderator does: one by itself, or several in a purge."""
    backend, [first, *others] = party.env.backend, messages
    if others:
        backend.bulk_delete_messages(first.channel_id, [message.id for message in messages])
    else:
        backend.delete_message(first.channel_id, first.id)
    await party.env.settle()


def alt_text(*messages):
    return "\n".join(picture.get("description") or "" for message in messages for picture in message.pictures)


def shown_anywhere(party):
    channels = [party.channel(channel_id) for channel_id in party.env.backend.channels]
    return all_text([message for channel in channels for message in party.said(channel)])


def diploma_among(messages):
    return next(
        message
        for message in reversed(messages)
        if any(picture.get("filename") == "diploma.png" for picture in message.pictures)
    )

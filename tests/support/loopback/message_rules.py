"""What Discord refuses in a message, and how it ties uploads to the parts that show them."""

from tests.support.loopback.world import LOADING, V2, Refusal, media_in

_ACTION_ROW = 1


def check(content, embeds, components, files, flags):
    """Of a message as it would be after a send or an edit."""
    if flags & V2:
        if content or embeds:
            raise _invalid("content and embeds cannot be used with IS_COMPONENTS_V2")
    elif len(components) > 5 or any(component["type"] != _ACTION_ROW for component in components):
        raise _invalid("without IS_COMPONENTS_V2, components must be at most 5 action rows")
    if len(content) > 2000 or len(embeds) > 10 or len(files) > 10:
        raise _invalid("at most 2000 characters of content, 10 embeds and 10 files")
    if not (content or embeds or components or files or flags & LOADING):
        raise Refusal(400, 50006, "Cannot send an empty message")


def link_files(components, embeds, files):
    """Replace each attachment:// reference with its file's URL."""
    by_reference = {f"attachment://{file.name}": file for file in files}
    for media in media_in(components, embeds):
        if media["url"].startswith("attachment://"):
            if media["url"] not in by_reference:
                raise _invalid(f"{media['url']} was not uploaded")
            file = by_reference[media["url"]]
            media.update(url=file.url, attachment_id=str(file.id))


def _invalid(reason):
    return Refusal(400, 50035, f"Invalid Form Body: {reason}")

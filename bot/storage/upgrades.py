"""From each stored format to the next, on plain JSON. A released upgrade never changes."""

from typing import Any


def _number_activity(event: Any) -> Any:
    """Give a performance its activity's number, which in format 1 was always that of its post."""
    return event | {"activity": event["post"]} if event and event.get("kind") == "performed" else event


def table_to_2(table: Any) -> Any:
    """Number the activity of a state's performance. The other new fields have defaults."""
    return table | {"performance": _number_activity(table["performance"])}


def events_to_2(events: Any) -> Any:
    return [_number_activity(event) for event in events]


def notice_to_2(notice: Any) -> Any:
    if notice["kind"] != "story":
        return notice
    events = events_to_2(notice["events"])
    return notice | {"events": events, "judge_by_dm": events[-1]["kind"] == "performed"}


def deck_to_2(deck: Any) -> Any:
    return {"spare_texts": []} | deck


def unchanged(stored: Any) -> Any:
    """Upgrade to a format whose new fields all have defaults."""
    return stored


def plain_occasions(stored: Any) -> Any:
    """Make a prompt that was put again for a new deadline, or for the demo, one that was just put again."""
    if prompt := stored.get("subject", {}).get("prompt"):
        return stored | {"subject": stored["subject"] | {"prompt": _plain_occasion(prompt)}}
    return _plain_occasion(stored)


def _plain_occasion(prompt: Any) -> Any:
    is_gone = isinstance(prompt, dict) and prompt.get("occasion") in ("fresh", "demo")
    return prompt | {"occasion": "board"} if is_gone else prompt

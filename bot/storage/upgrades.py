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

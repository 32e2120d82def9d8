"""One table for the sent messages that can change, filled from the four places that knew of them."""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from datetime import UTC, datetime
from itertools import pairwise
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_ERASURE, _STATUS, _EVERYTHING = 1, 2, 3
_DISCORD_EPOCH_MS = 1_420_070_400_000
# A message's channel and id, its subject, and the posts that it shows or counts.
_Found = tuple[int, int, dict[str, Any], list[int]]


def _index_when_set(table: str, column: str) -> None:
    when = sa.text(f"{column} IS NOT NULL")
    op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=when, postgresql_where=when)


def upgrade() -> None:
    messages = op.create_table(
        "messages",
        sa.Column(
            "game_id", sa.BigInteger(), sa.ForeignKey("games.id", ondelete="CASCADE"), primary_key=True
        ),
        sa.Column("message_id", sa.BigInteger(), primary_key=True),
        sa.Column("channel_id", sa.BigInteger(), nullable=False),
        sa.Column("contents", sa.Text(), nullable=False),
        sa.Column("fingerprint", sa.Text(), nullable=False),
        sa.Column("watches", sa.Integer(), nullable=False),
        sa.Column("counts", sa.Text(), nullable=False),
        sa.Column("stale_at", sa.Double()),
    )
    op.create_index("ix_messages_message_id", "messages", ["message_id"])
    _index_when_set("messages", "stale_at")
    op.add_column("games", sa.Column("changes", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("posts", sa.Column("description", sa.Text(), nullable=False, server_default=""))
    for name in ("secret", "returned"):
        op.add_column("posts", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))

    # These were edits, which are no longer queued.
    edits = """notice LIKE '%"kind":"recount"%' OR notice LIKE '%"edit":true%'"""
    edit_owed = {row.game_id for row in _rows(f"SELECT game_id FROM outbox WHERE {edits}")}
    _rows(f"DELETE FROM outbox WHERE {edits} RETURNING 1")
    # A notice now makes other messages, so one that was partly sent begins again rather than lose some.
    op.execute("UPDATE outbox SET messages_sent = 0")
    for [game_id] in _rows("SELECT id FROM games"):
        if rows := _convert(game_id, game_id in edit_owed):
            op.get_bind().execute(sa.insert(messages), rows)

    op.execute(
        "DELETE FROM laughs WHERE (game_id, post) IN (SELECT game_id, number FROM posts WHERE withdrawn)"
    )
    op.execute("DELETE FROM posts WHERE withdrawn")
    op.drop_table("copies")
    op.drop_table("quotes")
    op.drop_index("ix_posts_stale_at", "posts")
    for name in ("shown_in", "stale_at", "withdrawn"):
        op.drop_column("posts", name)
    for name in ("results_channel_id", "results_message_id"):
        op.drop_column("games", name)
    _index_when_set("posts", "message_id")


def _rows(query: str, **values: object) -> Sequence[Any]:
    # A colon in the text would be read as a parameter's.
    return op.get_bind().execute(sa.text(query.replace('":', '"\\:')), values).all()


def _stored(text: str) -> Any:
    """The JSON after a format's number. A row that cannot be read must not hold up the others."""
    try:
        return json.loads(text[text.index("[") :])[0]
    except (ValueError, LookupError):
        return {}


def _convert(game_id: int, edit_owed: bool) -> list[dict[str, Any]]:
    def of_game(columns: str, table: str, rest: str = "") -> Sequence[Any]:
        return _rows(f"SELECT {columns} FROM {table} WHERE game_id = :game {rest}", game=game_id)

    [game] = _rows("SELECT * FROM games WHERE id = :game", game=game_id)
    state, quotes = _stored(game.state), of_game("*", "quotes")
    columns = "number, filename, channel_id, message_id, shown_in, stale_at, withdrawn"
    posts = {post.number: post for post in of_game(columns, "posts")}
    events = [
        event for [batch] in of_game("events", "events", "ORDER BY version") for event in _stored(batch)
    ]
    _mark_secret_cards(game_id, state, quotes)

    found = [*_answers_and_grades(events, posts), *_prompts(of_game("*", "copies"), quotes)]
    if game.results_message_id:
        laughs = dict(map(tuple, of_game("post, count(*)", "laughs", "GROUP BY post")))
        at = datetime.fromtimestamp(((game.results_message_id >> 22) + _DISCORD_EPOCH_MS) / 1000, UTC)
        ending = {"kind": "ending", "at": at.isoformat(), "laughs": laughs}
        found.append((game.results_channel_id, game.results_message_id, ending, list(laughs)))
    if game.table_channel_id not in (None, game.channel_id):
        players = [seat["holder"] for seat in state.get("seats", ())]
        found.append((game.table_channel_id, 0, {"kind": "thread-name", "players": players}, []))

    stale = edit_owed or any(post.stale_at is not None for post in posts.values())
    rows = {}
    for channel_id, message_id, subject, shown in found:
        kind = subject["kind"]
        files = ["diploma.png"] if kind == "ending" else []
        if kind in ("performance", "extras"):
            files = [posts[number].filename for number in shown if number in posts and posts[number].filename]
        is_live = kind == "lobby" or subject.get("prompt") is not None
        rows[message_id] = {
            "game_id": game_id,
            "message_id": message_id,
            "channel_id": channel_id,
            "contents": f"1{json.dumps([{'subject': subject, 'words': shown, 'files': files}])}",
            "fingerprint": "",
            "watches": _EVERYTHING
            if is_live or _is_being_judged(subject, state)
            else _STATUS
            if kind == "ending"
            else _ERASURE,
            "counts": f",{','.join(map(str, shown if kind in ('performance', 'extras') else ()))},",
            "stale_at": 0 if stale else None,
        }
    return list(rows.values())


def _is_being_judged(subject: dict[str, Any], state: Any) -> bool:
    performance = state.get("performance")
    return bool(performance) and subject.get("performed", {}).get("post") == performance["post"]


def _mark_secret_cards(game_id: int, state: Any, quotes: Sequence[Any]) -> None:
    this_one = "game_id = :game AND number = :post"
    for secret in state.get("secrets", ()):
        _rows(
            f"UPDATE posts SET secret = true WHERE {this_one} RETURNING 1", game=game_id, post=secret["post"]
        )
    for quote in quotes:
        _rows(
            f"UPDATE posts SET channel_id = :channel, message_id = :message WHERE {this_one}"
            " AND channel_id IS NULL RETURNING 1",
            game=game_id,
            post=quote.post,
            channel=quote.channel_id,
            message=quote.message_id,
        )


def _prompts(copies: Sequence[Any], quotes: Sequence[Any]) -> Iterator[_Found]:
    quoted = defaultdict(list)
    for quote in quotes:
        quoted[quote.message_id].append(quote.post)
    live = {copy.message_id: copy.prompt for copy in copies}
    for row in (*quotes, *copies):
        posts = quoted[row.message_id]
        older = {"kind": "older", "prompt": live.get(row.message_id), "posts": posts}
        yield row.channel_id, row.message_id, older if row.prompt else {"kind": "lobby"}, posts


def _answers_and_grades(events: Sequence[Any], posts: dict[int, Any]) -> Iterator[_Found]:
    def shown(number: int, subject: dict[str, Any], *words: int) -> Iterator[_Found]:
        if (post := posts.get(number)) and post.channel_id and post.shown_in:
            yield post.channel_id, post.shown_in, subject, list(words)

    def secret_of(card: str) -> list[int]:
        return [int(card[1:])] if card.startswith("s") else []

    holders: dict[str, int] = {}
    colour = ""
    nothing: Any = {}
    for previous, event in pairwise([nothing, *events]):
        match event["kind"]:
            case "started":
                holders = dict(event["seats"])
            case "took-seat":
                holders[event["colour"]] = event["who"]
            case "activity":
                colour = event["player"]
            case "performed" if post := posts.get(event["post"]):
                performed = {"activity": event["post"]} | event
                subject = {"kind": "performance", "performed": performed, "colour": colour}
                yield from shown(post.number, subject, post.number, *secret_of(event["card"]))
                if event["how"] == "answered" and post.message_id and not post.shown_in:
                    # The first release gave an answer a message of its own, with no laugh button.
                    yield (
                        post.channel_id,
                        post.message_id,
                        {"kind": "older", "posts": [post.number]},
                        [post.number],
                    )
            case "revealed":
                together = defaultdict(list)
                for extra in event["extras"]:
                    if extra["post"] in posts:
                        together[posts[extra["post"]].shown_in].append(extra)
                for extras in together.values():
                    late, numbers = extras[0].get("late", False), [extra["post"] for extra in extras]
                    about = {"card": event["card"], "colour": event["colour"], "with_card": late}
                    subject = {"kind": "extras", "extras": extras} | about
                    yield from shown(
                        numbers[0], subject, *numbers, *(secret_of(event["card"]) if late else ())
                    )
            case "graded":
                if previous.get("kind") == "commented":
                    people = {"who": holders[event["player"]], "judge": holders[event["judge"]]}
                    subject = {"kind": "grade", "graded": event, "comment": previous["post"]} | people
                    yield from shown(previous["post"], subject, previous["post"])
                for card in secret_of(event.get("secret") or ""):
                    yield from shown(
                        card, {"kind": "authorship", "card": event["secret"], "colour": colour}, card
                    )

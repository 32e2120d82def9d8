"""One table for the sent messages that can change, filled from the four places that knew of them.

What such a message reads is not known, so the first change that marks it also edits it.
"""

import json
from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from datetime import UTC, datetime
from typing import Any

import sqlalchemy as sa
from alembic import op

revision = "0005"
down_revision = "0004"

_ERASURE, _STATUS, _EVERYTHING = 1, 2, 3
_LOBBY_PROMPT = _THREAD_NAME_ID = 0
_DISCORD_EPOCH_MS = 1_420_070_400_000
_GAMES_AT_ONCE = 200
# Notices that were edits. A mark on the message does that job now.
_IS_EDIT = """(notice LIKE '%"recount"%' OR notice LIKE '%"edit"_true%')"""
_NEXT_GAMES = f"""
    SELECT id, state, channel_id, table_channel_id, results_channel_id, results_message_id,
        EXISTS (SELECT 1 FROM outbox WHERE game_id = games.id AND {_IS_EDIT}) AS owes_edit
    FROM games WHERE id > :after ORDER BY id LIMIT {_GAMES_AT_ONCE}"""
_THESE_GAMES = "game_id BETWEEN :first AND :last"
_POSTS = f"""
    SELECT game_id, number, filename, channel_id, message_id, shown_in, stale_at
    FROM posts WHERE {_THESE_GAMES}"""
_LAUGHS = f"SELECT game_id, post, count(*) AS laughs FROM laughs WHERE {_THESE_GAMES} GROUP BY game_id, post"
_EVENTS = f"SELECT game_id, events FROM events WHERE {_THESE_GAMES} ORDER BY game_id, version"
_QUOTES = f"SELECT * FROM quotes WHERE {_THESE_GAMES}"
# `reader` is the participant in whose DM the copy is.
_COPIES = f"""
    SELECT *, (
        SELECT min(number) FROM participants JOIN people USING (user_id)
        WHERE game_id = copies.game_id AND dm_channel_id = copies.channel_id
    ) AS reader
    FROM copies WHERE {_THESE_GAMES}"""
_MARK_SECRET = sa.text("UPDATE posts SET secret = true WHERE game_id = :game AND number = :post")


@dataclass
class _Game:
    """A game's rows in the old tables."""

    row: Any
    state: dict[str, Any]
    events: list[Any]
    posts: dict[int, Any]
    laughs: dict[int, int]
    quotes: list[Any]
    copies: list[Any]

    def pictures(self, posts: Sequence[int]) -> list[str]:
        return [
            self.posts[post].filename for post in posts if post in self.posts and self.posts[post].filename
        ]


@dataclass
class _Message:
    channel_id: int
    message_id: int
    subject: dict[str, Any]
    # The posts that it is known to show. An edit checks the authors of any others.
    words: Sequence[int] = ()
    counts: Sequence[int] = ()
    files: Sequence[str] = ()
    watches: int = _ERASURE
    stale: bool = False


def upgrade() -> None:
    messages = _add_to_schema()
    for games in _read_games():
        rows = [row for game in games for row in _rows_for(game)]
        secrets = [
            {"game": game.row.id, "post": secret["post"]}
            for game in games
            for secret in game.state.get("secrets", ())
        ]
        if rows:
            op.get_bind().execute(sa.insert(messages), rows)
        if secrets:
            op.get_bind().execute(_MARK_SECRET, secrets)
    # A secret card that only a prompt has shown counts as posted there.
    op.execute(
        "UPDATE posts SET channel_id = quotes.channel_id, message_id = quotes.message_id FROM quotes"
        " WHERE quotes.game_id = posts.game_id AND quotes.post = posts.number AND posts.channel_id IS NULL"
    )
    op.execute("DELETE FROM posts WHERE withdrawn")
    op.execute(f"DELETE FROM outbox WHERE {_IS_EDIT}")
    # A notice now makes other messages, so one that was partly sent begins again rather than lose some.
    # With its old nonce, Discord would answer a new message with an old one.
    op.execute("UPDATE outbox SET messages_sent = 0, nonce = 'u' || substr(nonce, 2)")
    _drop_from_schema()
    op.create_index("ix_messages_message_id", "messages", ["message_id"])
    _index_when_set("messages", "stale_at")
    _index_when_set("posts", "message_id")


def _add_to_schema() -> sa.Table:
    op.add_column("games", sa.Column("changes", sa.Integer(), nullable=False, server_default="0"))
    op.add_column("posts", sa.Column("description", sa.Text(), nullable=False, server_default=""))
    for name in ("secret", "returned"):
        op.add_column("posts", sa.Column(name, sa.Boolean(), nullable=False, server_default=sa.false()))
    return op.create_table(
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


def _drop_from_schema() -> None:
    op.drop_table("copies")
    op.drop_table("quotes")
    op.drop_index("ix_posts_stale_at", "posts")
    for name in ("shown_in", "stale_at", "withdrawn"):
        op.drop_column("posts", name)
    for name in ("results_channel_id", "results_message_id"):
        op.drop_column("games", name)


def _index_when_set(table: str, column: str) -> None:
    when = sa.text(f"{column} IS NOT NULL")
    op.create_index(f"ix_{table}_{column}", table, [column], sqlite_where=when, postgresql_where=when)


def _read_games() -> Iterator[list[_Game]]:
    """All games, a page at a time, with a few queries for each page."""
    last = 0
    while page := op.get_bind().execute(sa.text(_NEXT_GAMES), {"after": last}).all():
        first, last = page[0].id, page[-1].id
        events, posts, laughs, quotes, copies = (
            _by_game(query, first, last) for query in (_EVENTS, _POSTS, _LAUGHS, _QUOTES, _COPIES)
        )
        yield [
            _Game(
                game,
                _decoded(game.state),
                [event for _, batch in events[game.id] for event in _decoded(batch)],
                {post.number: post for post in posts[game.id]},
                {row.post: row.laughs for row in laughs[game.id]},
                quotes[game.id],
                copies[game.id],
            )
            for game in page
        ]


def _by_game(query: str, first: int, last: int) -> defaultdict[int, list[Any]]:
    found = defaultdict(list)
    for row in op.get_bind().execute(sa.text(query), {"first": first, "last": last}).all():
        found[row.game_id].append(row)
    return found


def _decoded(stored: str) -> Any:
    """The JSON after a format's number. A damaged row gives nothing, and holds up no other game."""
    try:
        return json.loads(stored[stored.index("[") :])[0]
    except (ValueError, LookupError):
        return {}


def _rows_for(game: _Game) -> list[dict[str, Any]]:
    """A game's rows in the new table. A message that is found twice is what it was first found as."""
    owes_edit = game.row.owes_edit or any(post.stale_at is not None for post in game.posts.values())
    rows: dict[int, dict[str, Any]] = {}
    for found in (*_from_events(game), *_prompts(game), *_ending(game), *_thread_name(game)):
        contents = {"subject": found.subject, "words": found.words, "files": found.files}
        row = {
            "game_id": game.row.id,
            "message_id": found.message_id,
            "channel_id": found.channel_id,
            "contents": f"1{json.dumps([contents], separators=(',', ':'))}",
            "fingerprint": "",
            "watches": found.watches,
            "counts": f",{','.join(map(str, found.counts))},",
            "stale_at": 0 if owes_edit or found.stale else None,
        }
        rows.setdefault(found.message_id, row)
    return list(rows.values())


def _from_events(game: _Game) -> Iterator[_Message]:
    """The messages with answers, comments and the authors of secret cards."""
    colour, performer, commented = "", 0, None
    for event in game.events:
        match event["kind"]:
            case "activity":
                colour = event["player"]
            case "performed":
                performer = event["who"]
                yield from _performance(game, event, colour)
            case "revealed":
                yield from _extras(game, event)
            case "commented":
                commented = event
            case "graded":
                if commented:
                    people = {"who": performer, "judge": commented["who"]}
                    subject = {"kind": "grade", "graded": event, "comment": commented["post"]} | people
                    yield from _showing(game, commented["post"], subject)
                for card in _secret(event.get("secret")):
                    subject = {"kind": "authorship", "card": event["secret"], "colour": event["player"]}
                    yield from _showing(game, card, subject)
                commented = None


def _showing(game: _Game, number: int, subject: dict[str, Any]) -> Iterator[_Message]:
    if (post := game.posts.get(number)) and post.shown_in:
        yield _Message(post.channel_id, post.shown_in, subject, [number])


def _performance(game: _Game, performed: Any, colour: str) -> Iterator[_Message]:
    number = performed["post"]
    post = game.posts.get(number)
    if post and post.shown_in:
        subject = {"kind": "performance", "performed": {"activity": number} | performed, "colour": colour}
        words, files = [number, *_secret(performed["card"])], game.pictures([number])
        watches = _EVERYTHING if performed == game.state.get("performance") else _ERASURE
        yield _Message(post.channel_id, post.shown_in, subject, words, [number], files, watches)
    elif post and post.message_id and performed["how"] == "answered":
        # The first release gave an answer a Components V2 message, with no laugh button.
        yield _Message(post.channel_id, post.message_id, {"kind": "older", "posts": [number]}, [number])


def _extras(game: _Game, revealed: Any) -> Iterator[_Message]:
    by_message = defaultdict(list)
    for extra in revealed["extras"]:
        if (post := game.posts.get(extra["post"])) and post.shown_in:
            by_message[post.channel_id, post.shown_in].append(extra)
    for (channel_id, message_id), extras in by_message.items():
        card, late, posts = revealed["card"], extras[0].get("late", False), [each["post"] for each in extras]
        subject = {
            "kind": "extras",
            "card": card,
            "colour": revealed["colour"],
            "extras": extras,
            "with_card": late,
        }
        yield _Message(channel_id, message_id, subject, posts, posts, game.pictures(posts))


def _prompts(game: _Game) -> Iterator[_Message]:
    """The lobby, the prompts that still have buttons, and those that repeat a secret card or a comment."""
    quoted = defaultdict(list)
    for quote in game.quotes:
        quoted[quote.message_id].append(quote.post)
    for copy in game.copies:
        posts, is_live = quoted[copy.message_id], copy.prompt == game.state.get("prompt")
        where = copy.channel_id, copy.message_id
        if copy.prompt == _LOBBY_PROMPT:
            yield _Message(*where, {"kind": "lobby"}, watches=_EVERYTHING, stale=not is_live)
        elif is_live and copy.reader and game.state["performance"]:
            yield _judges_dm(game, copy)
        else:
            subject = {"kind": "older", "prompt": copy.prompt, "posts": posts}
            yield _Message(*where, subject, posts, watches=_EVERYTHING, stale=not is_live)
    for quote in game.quotes:
        posts = quoted[quote.message_id]
        yield _Message(quote.channel_id, quote.message_id, {"kind": "older", "posts": posts}, posts)


def _judges_dm(game: _Game, copy: Any) -> _Message:
    performed, where = game.state["performance"], (copy.channel_id, copy.message_id)
    answer = game.posts.get(performed["post"])
    # The first release noted no `shown_in`, and its DM cannot be edited into a classic one.
    if answer and answer.shown_in:
        asked = {"to": copy.reader, "number": copy.prompt, "copy": 0, "reminder": False, "judging": True}
        files = game.pictures([answer.number])
        return _Message(*where, {"kind": "direct-prompt"} | asked, files=files, watches=_EVERYTHING)
    posts = [*([answer.number] if answer else []), *_secret(performed["card"])]
    subject = {"kind": "older", "prompt": copy.prompt, "posts": posts}
    return _Message(*where, subject, posts, watches=_EVERYTHING)


def _ending(game: _Game) -> Iterator[_Message]:
    if message_id := game.row.results_message_id:
        at = datetime.fromtimestamp(((message_id >> 22) + _DISCORD_EPOCH_MS) / 1000, UTC)
        subject = {"kind": "ending", "at": at.isoformat(), "laughs": game.laughs}
        yield _Message(
            game.row.results_channel_id, message_id, subject, files=["diploma.png"], watches=_STATUS
        )


def _thread_name(game: _Game) -> Iterator[_Message]:
    if game.row.table_channel_id not in (None, game.row.channel_id):
        players = [seat["holder"] for seat in game.state.get("seats", ())]
        yield _Message(
            game.row.table_channel_id, _THREAD_NAME_ID, {"kind": "thread-name", "players": players}
        )


def _secret(card: str | None) -> list[int]:
    """The post that holds a card's text, if it is a secret card."""
    return [int(card[1:])] if card and card.startswith("s") else []

"""Comparing what a game's thread says with what is stored. For games in English."""

import re
from collections import defaultdict

from bot.engine.events import Graded, Moved, Passed, Won
from bot.reports.history import past_activities
from bot.table.events import Performed, Revealed
from cogs.messages.play.extra_answers import IN_THE_THREAD
from tests.support.loopback.world import media_in, walk

JOKE = re.compile(r"Joke \d+ by Player \d")
_NAME = r"(Player \d)\W*"
# A prompt speaks of "you", so its repeating a roll or a grade is no second announcement.
_STEP = re.compile(
    "|".join(
        (
            rf"{_NAME} rolled (\d): piece\s(\d)\s→\s(goal|\d+)",
            rf"{_NAME} rolled (\d)(?:, but is blocked|: too high|, but a stand-in)",
            rf"{_NAME} (takes a bow|wins!)",
            rf"({JOKE.pattern})",
            r"^(?:#+ |\*\*)Grade (-?\d+)",
        )
    ),
    re.MULTILINE,
)


def messages_of(game):
    """Those in a thread that it may share with its rematches: by their buttons, or else by their place."""
    last = game.results.id if game.over else 1 << 64
    return [
        message
        for message in game.thread.messages
        if (_game_of(message) == game.id if _game_of(message) else game.lobby.id < message.id <= last)
    ]


def _game_of(message):
    named = (custom_id.split(":")[2] for custom_id in message.custom_ids)
    return next((int(game_id) for game_id in named if game_id.isdigit()), None)


def announced(game, but=()):
    """Each move, pass, performance, answer, grade and win in the thread, in order, `but` these answers."""
    messages = (message for message in messages_of(game) if message is not game.results)
    found = (step for message in messages for step in _STEP.finditer(_as_read(message)))
    return [tuple(filter(None, step.groups())) for step in found if step[0] not in but]


def _as_read(message):
    text = message.text
    for user in message.channel.guild.users:
        text = text.replace(f"<@{user.id}>", user.name)
    return text


async def stored(stores, game):
    """The same, from the database, without the late answers and the encore."""
    stored, steps = await stores.games.load(game.id), []
    names = {colour: stored.participants[who].name for colour, who in stored.table.holders.items()}
    events = await stores.games.events(game.id)
    posts = await stores.posts.of_game(game.id)
    for event in _in_order_of_telling(events):
        match event:
            case Moved(colour, move):
                steps.append((names[colour], str(len(move.path) - 1), str(move.piece), str(move.to)))
            case Passed(colour, roll):
                steps.append((names[colour], str(roll)))
            case Performed(who, _, "done"):
                steps.append((stored.participants[who].name, "takes a bow"))
            case Performed(how="answered", post=post):
                steps.append((posts[post].text,))
            case Revealed(extras=extras, encore=False) if not extras[0].late:
                steps += [(posts[extra.post].text,) for extra in extras[:IN_THE_THREAD]]
            case Graded(card=card):
                steps.append((card.grade,))
            case Won(colour):
                steps.append((names[colour], "wins!"))
    return steps


def _in_order_of_telling(events):
    """Sealed answers are stored before the grade that opens them, and are posted after it."""
    told = []
    for event in events:
        opens = isinstance(event, Graded) and isinstance(told[-1], Revealed) and not told[-1].extras[0].late
        told.insert(len(told) - opens, event)
    return told


async def assert_told_once(stores, game):
    assert announced(game) == await stored(stores, game) != []


def late_posts(events):
    """For each card that got late answers, their posts in the order in which they came."""
    by_card = defaultdict(list)
    for event in events:
        if isinstance(event, Revealed) and not event.encore:
            for extra in filter(lambda extra: extra.late, event.extras):
                by_card[event.activity].append(extra.post)
    return list(by_card.values())


def encore_posts(events):
    return [event.extras[0].post for event in events if isinstance(event, Revealed) and event.encore]


async def late_answers_shown_and_stored(stores, game):
    """Each message with late answers, as those in it and the number behind its button; and what is due."""
    posts = await stores.posts.of_game(game.id)
    cards = [[posts[post].text for post in each] for each in late_posts(await stores.games.events(game.id))]
    late, shown = {text for texts in cards for text in texts}, []
    for message in messages_of(game):
        if late.intersection(jokes := JOKE.findall(message.text)):
            more = (
                part["label"] for part in walk(message.components) if ":extras:" in part.get("custom_id", "")
            )
            shown.append((jokes, sum(int(label.split()[0]) for label in more)))
    return shown, [(texts[:IN_THE_THREAD], len(texts[IN_THE_THREAD:])) for texts in cards]


def laughs_shown(game):
    """Each laugh button in the thread, as its post and the count on it."""
    return sorted(
        (int(part["custom_id"].split(":")[3]), int(part["label"].removeprefix("😂") or 0))
        for message in messages_of(game)
        for part in walk(message.components)
        if part.get("custom_id", "").startswith("spasmager:laugh:")
    )


async def laughs_stored(stores, game):
    """The same, from the database."""
    events, posts = await stores.games.events(game.id), await stores.posts.of_game(game.id)
    answers = {post for activity in past_activities(events) for _, post in activity.answers}
    return sorted((post, posts[post].laughs) for post in answers - behind_a_button(events))


def behind_a_button(events):
    """The extra answers that the thread has no room for, and the encore."""
    revealed = ([extra.post for extra in event.extras] for event in events if isinstance(event, Revealed))
    left_over = {post for posts in (*revealed, *late_posts(events)) for post in posts[IN_THE_THREAD:]}
    return left_over | set(encore_posts(events))


def loose_boards(message):
    """The boards that an edit has left in a message with no embed, which Discord then shows at full size."""
    shown = {media["url"] for media in media_in(message.components, message.embeds)}
    return [file.name for file in message.files if file.name.startswith("board-") and file.url not in shown]


def repeated_messages(server):
    """How many of the bot's messages are a second copy of another."""
    nonces = [message.nonce for message in server.world.messages.values() if message.nonce]
    return len(nonces) - len(set(nonces))

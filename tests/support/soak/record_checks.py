"""Every recorded message says what its game would make it say now. This knows no kinds of message."""

from dataclasses import replace
from datetime import timedelta
from itertools import chain

from simcord.components import walk_components

from bot.storage.message_store import THREAD_NAME_ID
from cogs.delivery.renderer import Renderer
from cogs.delivery.viewers import viewer_of
from cogs.messages.by_subject import thread_name
from tests.support.party import Seen
from tests.support.soak.occasions import check

_FOR_EVER = timedelta(days=3650)


class _Allowing(Renderer):
    """This and the next cost no request. A bar that comes or goes is no reason to edit a message."""

    async def may_show(self, *_, **__):
        return True


class _Barring(Renderer):
    async def may_show(self, *_, **__):
        return False


class RecordChecks:
    def __init__(self, server, figures):
        self._server, self._party, self._figures = server, server.party, figures
        # By game: the writes and the time at the last look, unless something has been posted since.
        self._looked_at = {}

    def note(self, written):
        if not written.message.ephemeral:
            self._looked_at.clear()

    def is_due_a_look(self, game, step, writes):
        """Not if a person's step has left the database, the messages and the clock as they were."""
        last, self._looked_at[game] = self._looked_at.get(game), (writes, self._party.env.now())
        return step.by is None or last != self._looked_at[game]

    async def awaiting_edit(self, game):
        """The ids of the messages that the bot means to come back to."""
        marked = await self._party.bot.stores.messages.stale(game.id, self._party.env.now() + _FOR_EVER)
        return {sent.ref.message_id for sent in marked}

    async def messages_equal_their_rendering(self, game, excused=()):
        bot, backend = self._party.bot, self._server.backend
        stored = await bot.stores.games.load(game.id)
        renderers = [await kind.load(bot, None, stored, None) for kind in (_Allowing, _Barring)]
        for sent in await bot.stores.messages.of_game(game.id):
            ref, subject = sent.ref, sent.contents.subject
            if ref.message_id in excused or not self._server.channel(ref.channel_id):
                continue
            if ref.message_id == THREAD_NAME_ID:
                name = self._server.channel(ref.channel_id).name
                assert name == thread_name(renderers[0].context, subject), f"a thread is still named {name}"
            elif message := backend.messages[ref.channel_id].get(ref.message_id):
                await self._a_message_equals_its_rendering(Seen(self._party.env, message), sent, renderers)

    @check
    async def _a_message_equals_its_rendering(self, seen, sent, renderers):
        earlier = map(_before_languages_were_known, renderers), map(_as_the_clock_started, renderers)
        for renderer in chain(renderers, *earlier):
            viewer = viewer_of(renderer.stored, sent)
            message = (await renderer.render(sent.contents.subject, viewer, sent.contents)).message
            rendered = _as_seen(message.body(self._party.bot.slash_id))
            if not message.items or rendered == (seen.text, seen.ids, seen.labels):
                return True
        raise AssertionError(f"a message is out of date: {seen} {seen.labels}, not {rendered}; {sent}")


def _before_languages_were_known(renderer):
    """Learning a person's language is no reason to edit the DMs that they have had in the game's."""
    stored = renderer.stored
    people = {who: replace(person, language=None) for who, person in stored.participants.items()}
    return replace(renderer, context=replace(renderer.context, stored=replace(stored, participants=people)))


def _as_the_clock_started(renderer):
    """Nor is it that a wait has grown long again, after a stop took "Go on without" out of a digest."""
    clock = renderer.stored.table.clock
    return replace(renderer, context=replace(renderer.context, now=clock.started)) if clock else renderer


def _as_seen(body):
    parts = list(walk_components(body["view"].to_components()))
    texts = [body.get("content"), *(embed.description for embed in body.get("embeds", ()))]
    return (
        "\n".join(filter(None, [*texts, *(part.get("content") for part in parts)])),
        [part["custom_id"] for part in parts if "custom_id" in part],
        [part["label"] for part in parts if "label" in part],
    )

"""The simulated server: its people, what moderators do to it, and who may see and write where."""

from datetime import datetime, timedelta

from discord import Permissions
from simcord.backend.access import channel_accessible
from simcord.backend.models import Overwrite
from simcord.enums import OverwriteType

_SEE = Permissions(view_channel=True).value
_WRITE = Permissions(send_messages=True, send_messages_in_threads=True).value
_NO_SHARED_SERVER = 50278


class Server:
    """Rights are worked out by the simulator, never by the bot's own code."""

    def __init__(self, party):
        self.party, self.backend, self.guild_id = party, party.env.backend, party.guild.id
        self.bot_id, self.moderator = self.backend.bot_user.id, party.boss
        self.people = [party.ann, party.bo, party.cy, party.eve, party.boss]
        self.people += [party.add_member(name) for name in ("__Søren__", "🎲🎲", "محمد")]
        self.closed_dms = set()
        # What would undo each bar or lock that is in force, by the user or thread that it is on.
        self.undo = {}
        # By private channel, and by each of its threads: who has been let in. It outlasts the channel.
        self.let_in = {}
        self.backend.subscribers.append(self._note_thread)

    def new_room(self, *, age_restricted, only_for=()):
        """With `only_for`, it is private to those members and the moderator."""
        room_id = self.party.guild.create_text_channel(f"games-{len(self.backend.channels)}").id
        if age_restricted:
            self.party.strict.view.restrict_age(room_id)
        if only_for:
            self.let_in[room_id] = {member.id for member in (*only_for, self.moderator)}
            for user_id in sorted({self.bot_id, *self.let_in[room_id]}):
                self._give_usual_rights(user_id, room_id)
            self.backend.set_overwrite(room_id, Overwrite(self.guild_id, OverwriteType.ROLE, deny=_SEE))
        return room_id

    def _give_usual_rights(self, user_id, room_id):
        if room_id in self.let_in and user_id in (self.bot_id, *self.let_in[room_id]):
            self.backend.set_overwrite(room_id, Overwrite(user_id, OverwriteType.MEMBER, allow=_SEE))
        else:
            self.backend.delete_overwrite(room_id, user_id)

    def _note_thread(self, event, payload):
        if event == "THREAD_CREATE" and (parent_id := int(payload["parent_id"])) in self.let_in:
            self.let_in[int(payload["id"])] = self.let_in[parent_id]

    def channel(self, channel_id):
        return self.backend.channels.get(channel_id)

    def is_thread(self, channel_id):
        return bool(self.channel(channel_id) and self.channel(channel_id).is_thread)

    # Who may do what

    def is_member(self, user_id):
        return user_id in self.backend.get_guild(self.guild_id).members

    def can_open(self, user_id, channel_id):
        return channel_accessible(self.backend, channel_id, user_id)

    def can_type(self, user_id, channel_id):
        """Someone who is timed out can read, and no more."""
        return self.can_open(user_id, channel_id) and self._granted(user_id, channel_id).add_reactions

    def sees(self, user_id, stored):
        return self._granted_in_game(user_id, stored).view_channel

    def acts(self, user_id, stored):
        granted = self._granted_in_game(user_id, stored)
        return granted.view_channel and granted.add_reactions

    def writes(self, user_id, stored):
        return self._granted_in_game(user_id, stored).value & (_SEE | _WRITE) == _SEE | _WRITE

    def bot_can_post(self, channel_id):
        channel = self.channel(channel_id)
        if not channel or (channel.is_thread and channel.thread_metadata.locked):
            return False
        return self._granted(self.bot_id, channel_id).value & (_SEE | _WRITE) == _SEE | _WRITE

    def bot_can_edit(self, channel_id):
        return not self.channel(channel_id).guild_id or self.bot_can_post(channel_id)

    def timed_out(self):
        members, now = self.backend.get_guild(self.guild_id).members, self.party.env.now()
        ends = {user_id: member.timed_out_until for user_id, member in members.items()}
        return {user_id for user_id, end in ends.items() if end and datetime.fromisoformat(end) > now}

    def _granted_in_game(self, user_id, stored):
        """A channel that is hidden from the bot cannot tell it whom of a game's own people it bars."""
        is_unknown = stored.number_of(user_id) and self.party.strict.view.is_hidden(stored.channel_id)
        return self._granted(user_id, None if is_unknown else stored.channel_id)

    def _granted(self, user_id, channel_id):
        """Where the channel is gone, what the server as a whole grants."""
        channel_id = channel_id if self.channel(channel_id) else None
        return Permissions(self.backend.compute_permissions(self.guild_id, user_id, channel_id))

    # What is done to people

    def remove(self, member, *, ban, shares_another_server):
        def let_back():
            if ban:
                self.backend.remove_ban(self.guild_id, member.id)
            self.party.guild.add_member(member.user)
            self.set_dms(member.id, closed=False)

        if ban:
            self.backend.apply_ban(self.guild_id, member.id, None)
        else:
            self.party.guild.remove_member(member)
        if not shares_another_server:
            self.set_dms(member.id, closed=True, code=_NO_SHARED_SERVER)
        self.undo[member.id] = let_back

    def time_out(self, member, **duration):
        def until(moment):
            self.backend.edit_member(self.guild_id, member.id, {"timed_out_until": moment})

        until((self.party.env.now() + timedelta(**duration)).isoformat())
        self.undo[member.id] = lambda: until(None)

    def shut_out(self, user_id, channel_id, *, may_read=False):
        """From a channel and its threads. The user may be the bot."""
        room_id = self.channel(channel_id).parent_id or channel_id
        allowed = _SEE if may_read and user_id in (self.bot_id, *self.let_in.get(room_id, ())) else 0
        denied = _WRITE if may_read else _SEE
        self.backend.set_overwrite(
            room_id, Overwrite(user_id, OverwriteType.MEMBER, allow=allowed, deny=denied)
        )
        key = room_id if user_id == self.bot_id else user_id
        self.undo[key] = lambda: self.channel(room_id) and self._give_usual_rights(user_id, room_id)

    def set_dms(self, user_id, *, closed, code=50007):
        if closed:
            self.closed_dms.add(user_id)
            self.party.strict.close_dms(user_id, code)
        else:
            self.closed_dms.discard(user_id)
            self.party.strict.open_dms(user_id)

    # What is done to channels

    def lock(self, thread_id):
        self.party.strict.lock(thread_id)
        self.undo[thread_id] = lambda: self.channel(thread_id) and self.party.strict.unlock(thread_id)

    def delete(self, channel_id):
        """A channel takes its threads with it, and Discord tells only of the channel."""
        threads = [thread.id for thread in self.backend.channels.values() if thread.parent_id == channel_id]
        self.unannounced(lambda: [self.backend.delete_channel(thread_id) for thread_id in threads])
        self.backend.delete_channel(channel_id)

    def unannounced(self, change):
        subscribers, self.backend.subscribers = self.backend.subscribers, []
        change()
        self.backend.subscribers = subscribers

    def restore(self, key):
        self.undo.pop(key)()

    def restore_all(self):
        for key in list(self.undo):
            self.restore(key)
        for user_id in list(self.closed_dms):
            self.set_dms(user_id, closed=False)

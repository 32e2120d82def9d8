"""The world in Discord's JSON, with just the fields that discord.py needs."""

import mimetypes

from discord.utils import snowflake_time

from tests.support.loopback.world import DM, TEXT, media_in

BOT_PERMISSIONS = 309237763072
MANAGE_GUILD = 1 << 5
_LONG_AGO = "2020-01-01T00:00:00+00:00"


def user(world, person):
    return {
        "id": str(person.id),
        "username": person.name,
        "global_name": person.name,
        "discriminator": "0",
        "avatar": None,
        "bot": person is world.bot,
    }


def member(world, person):
    return {
        "user": user(world, person),
        "roles": [str(role_id) for role_id in person.roles],
        "joined_at": _LONG_AGO,
        "communication_disabled_until": person.timed_out_until and person.timed_out_until.isoformat(),
        "deaf": False,
        "mute": False,
        "flags": 0,
    }


def roles(server):
    return [
        {"id": str(id), "name": "@everyone" if id == server.id else f"Role {id}", "permissions": str(allowed)}
        for id, allowed in ({server.id: BOT_PERMISSIONS} | server.roles).items()
    ]


def application(world):
    return {
        "id": str(world.bot.id),
        "name": world.bot.name,
        "description": "",
        "icon": None,
        "bot_public": True,
        "bot_require_code_grant": False,
        "owner": user(world, world.bot),
        "verify_key": "",
        "flags": 0,
        "approximate_guild_count": len(world.guilds),
        "interactions_endpoint_url": None,
        **world.application,
    }


def channel(world, place):
    common = {"id": str(place.id), "type": place.type}
    if place.type == DM:
        return common | {"recipients": [user(world, place.recipient)]}
    common |= {"guild_id": str(place.guild.id), "name": place.name}
    common["last_message_id"] = str(place.messages[-1].id) if place.messages else None
    if place.type == TEXT:
        return common | {"position": 0, "permission_overwrites": []}
    metadata = {
        "archived": False,
        "locked": False,
        "auto_archive_duration": 10080,
        "archive_timestamp": _LONG_AGO,
    }
    return common | {
        "parent_id": str(place.parent.id),
        "owner_id": str(world.bot.id),
        "message_count": len(place.messages),
        "member_count": len(place.members) + 1,
        "thread_metadata": metadata,
    }


def thread_member(thread, person):
    return {"id": str(thread.id), "user_id": str(person.id), "join_timestamp": _LONG_AGO, "flags": 0}


def partial_guild(server):
    """As the list of the bot's servers has it."""
    return {"id": str(server.id), "name": server.name, "owner": False, "permissions": str(BOT_PERMISSIONS)}


def guild(world, server):
    return {
        "id": str(server.id),
        "name": server.name,
        "unavailable": False,
        "preferred_locale": "en-US",
        "member_count": len(server.users) + 1,
        "members": [member(world, world.bot)],
        "roles": roles(server),
        "channels": [channel(world, place) for place in server.channels],
        "threads": [channel(world, place) for place in server.threads],
    }


def attachment(file):
    return {
        "id": str(file.id),
        "filename": file.name,
        "size": file.size,
        "url": file.url,
        "proxy_url": file.url,
        "content_type": mimetypes.guess_type(file.name)[0],
    }


def message(world, stored):
    # Without the message content intent, what people post arrives empty.
    readable = stored.author is world.bot or stored.channel.type == DM
    # A file that an embed or a component shows is not listed.
    shown = {media["url"] for media in media_in(stored.components, stored.embeds)}
    return {
        "id": str(stored.id),
        "channel_id": str(stored.channel.id),
        "author": user(world, stored.author),
        "type": 0,
        "content": stored.content if readable else "",
        "components": stored.components,
        "attachments": [attachment(file) for file in stored.files if file.url not in shown],
        "flags": stored.flags,
        "nonce": stored.nonce,
        "embeds": stored.embeds,
        "timestamp": snowflake_time(stored.id).isoformat(),
        "edited_timestamp": snowflake_time(world.new_id()).isoformat() if stored.edits else None,
        "tts": False,
        "pinned": False,
        "mention_everyone": False,
        "mentions": [user(world, world.users[id]) for id in stored.pinged_ids if id in world.users],
        "mention_roles": [],
    }


def message_event(world, stored, event):
    where = {"channel_id": str(stored.channel.id), "guild_id": str(stored.channel.guild.id)}
    if event == "MESSAGE_DELETE":
        return where | {"id": str(stored.id)}
    author = {key: value for key, value in member(world, stored.author).items() if key != "user"}
    return message(world, stored) | where | {"member": author}


def interaction(world, stored, data):
    payload = {
        "id": str(stored.id),
        "token": str(stored.id),
        "application_id": str(world.bot.id),
        "type": stored.type,
        "version": 1,
        "data": data,
        "channel_id": str(stored.channel.id),
        "channel": channel(world, stored.channel),
        "locale": stored.user.locale,
        "app_permissions": str(BOT_PERMISSIONS),
        "attachment_size_limit": 10 * 1024 * 1024,
    }
    if stored.source:
        payload["message"] = message(world, stored.source)
    if stored.channel.guild is None:
        return payload | {"context": 1, "user": user(world, stored.user)}
    permissions = BOT_PERMISSIONS | (MANAGE_GUILD if stored.user.manager else 0)
    return payload | {
        "context": 0,
        "guild_id": str(stored.channel.guild.id),
        "guild_locale": "en-US",
        "member": member(world, stored.user) | {"permissions": str(permissions)},
    }

"""What people do in their Discord client. Each act is sent at once; await its record for the answer."""

from tests.support.loopback import payloads
from tests.support.loopback.world import Interaction, Message, User, walk

COMMAND, COMPONENT, MODAL_SUBMIT = 2, 3, 5
_TEXT_INPUT, _LABEL = 4, 18


class People:
    def __init__(self, world, gateway):
        self._world = world
        self._gateway = gateway

    def slash(self, user, channel, subcommand, /, **options):
        """Run a subcommand, such as "new" or "deck import". A file option is a (name, bytes) pair."""
        command = definition = _named(self._world.commands, "spasmager")
        resolved = {}
        data = given = {"id": command["id"], "name": command["name"], "type": 1, "resolved": resolved}
        for name in subcommand.split():
            definition = _named(definition["options"], name)
            given["options"] = [{"name": name, "type": definition["type"]}]
            given = given["options"][0]
        given["options"] = [
            {"name": name, "type": _named(definition["options"], name)["type"]}
            | {"value": self._resolve(value, resolved)}
            for name, value in options.items()
        ]
        return self._interact(COMMAND, user, channel, data)

    def click(self, user, message, custom_id, values=None):
        """Use the first button or select whose id is, or else starts with, `custom_id`.

        One that has been edited away can still be tapped, as in a client that is behind.
        """
        versions = [message.components, *(edit.components_before for edit in reversed(message.edits))]
        found = [
            component
            for version in versions
            for component in walk(version)
            if "custom_id" in component and component["custom_id"].startswith(custom_id)
        ]
        if not found:
            raise LookupError(f"No {custom_id!r} among {message.custom_ids}")
        component = next((c for c in found if c["custom_id"] == custom_id), found[0])
        data = {"custom_id": component["custom_id"], "component_type": component["type"]}
        if values is not None:
            data["values"] = list(values)
        return self._interact(COMPONENT, user, message.channel, data, message)

    def submit_modal(self, opened, values):
        """Submit the form that answered `opened`. By custom id: a text, or a list of (name, bytes) files."""
        resolved, answers, unused = {}, [], dict(values)
        for row in opened.modal["components"]:
            for field in walk([row]):
                if "custom_id" not in field:
                    continue
                answer = {"type": field["type"], "custom_id": field["custom_id"]}
                if field["type"] == _TEXT_INPUT:
                    answer["value"] = unused.pop(field["custom_id"], "")
                else:
                    answer["values"] = [
                        self._resolve(v, resolved) for v in unused.pop(field["custom_id"], ())
                    ]
                inside = {"component": answer} if row["type"] == _LABEL else {"components": [answer]}
                answers.append({"type": row["type"], **inside})
        if unused:
            raise LookupError(f"The form has no {sorted(unused)}")
        data = {"custom_id": opened.modal["custom_id"], "components": answers, "resolved": resolved}
        return self._interact(MODAL_SUBMIT, opened.user, opened.channel, data, opened.source)

    def post(self, user, channel, content):
        message = Message(self._world.new_id(), channel, user, content)
        self._gateway.tell_of(message, "MESSAGE_CREATE")
        return self._world.add_message(message)

    def _resolve(self, value, resolved):
        """People and files travel as ids, with their details alongside."""
        if isinstance(value, User):
            resolved.setdefault("users", {})[str(value.id)] = payloads.user(self._world, value)
            resolved.setdefault("members", {})[str(value.id)] = payloads.member(self._world, value)
            return str(value.id)
        if isinstance(value, tuple):
            name, content = value
            file = self._world.new_file(name, len(content))
            self._world.uploads[file.id] = content
            resolved.setdefault("attachments", {})[str(file.id)] = payloads.attachment(file)
            return str(file.id)
        return value

    def _interact(self, kind, user, channel, data, source=None):
        world = self._world
        stored = Interaction(world.new_id(), kind, user, channel, source)
        world.interactions[stored.id] = stored
        payload = payloads.interaction(world, stored, data)
        stored.shard_id = self._gateway.dispatch(channel.guild, "INTERACTION_CREATE", payload)
        return stored


def _named(definitions, name):
    for definition in definitions:
        if definition["name"] == name:
            return definition
    raise LookupError(f"The bot has synced no {name!r}, only {[d['name'] for d in definitions]}")

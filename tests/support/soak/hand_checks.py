"""What must hold of the grade cards on people's hands. They are known by their own texts."""

import re
from functools import cache

from tests.support.soak.occasions import check

_NO_LETTER = re.compile(r"[\W_]+")
# A message may cut a long card short.
_LETTERS_COMPARED = 200


class HandChecks:
    def __init__(self, games, figures):
        self._games, self._figures = games, figures

    @check
    def a_hand_is_shown_only_to_its_holder(self, written):
        letters = _letters(written.text)
        dealt = {text for game in self._games for hand in game.held.values() for text in hand}
        shown = {text for text in dealt if _beginning(text) in letters}
        if any(button.action == "grade" for button in written.new_buttons):
            assert written.reader, "a hand was posted"
            assert shown, "a judge is asked, and no card of any hand is recognised"
        if not shown:
            return False
        games = self._games_shown_in(written)
        secret = shown.difference(*(game.read_out for game in games))
        leaked = secret.difference(*(game.held.get(written.reader, ()) for game in games))
        assert not leaked, f"a hand was shown to {written.reader or 'all'}: {sorted(leaked)}"
        return secret

    def _games_shown_in(self, written):
        """As far as can be told. What has been read out in one game may be a secret in the next."""
        ids = {part for custom_id in written.message.ids for part in custom_id.split(":")}
        by_buttons = [game for game in self._games if str(game.id) in ids]
        by_place = [game for game in self._games if written.message.channel_id in game.channels]
        return by_buttons or (by_place if written.reader is None else list(self._games))


def _letters(text):
    """What is left of a text however it is marked up or escaped."""
    return _NO_LETTER.sub("", text)


@cache
def _beginning(card_text):
    return _letters(card_text)[:_LETTERS_COMPARED]

"""From what a person pasted to a bot token. No error here quotes what was pasted."""

import re

from bot.errors import SetupError

WHERE_TO_FIND_IT = "The token is under Bot > Reset Token in the Developer Portal."
_QUOTES = "\"'`“”‘’„»«<>\ufeff\u200b \t\r\n"
_WRAPPING = re.compile(rf"^(?:[{_QUOTES}]|(?:export\s+)?DISCORD_TOKEN\s*=|Bot\s)+", re.IGNORECASE)
# Nothing shows while it is pasted, so people paste it again.
_REPEATED = re.compile(r"([^.]+\.[^.]+\.[^.]+?)\1+")
_LONGEST = 1000
_NO_TOKENS = {
    r"": "Nothing was given.",
    r"\d{17,20}": "That is the Application ID, not the token.",
    r"[0-9a-fA-F]{64}": "That is the Public Key, not the token.",
    r"[A-Za-z0-9_-]{32}": "That is the Client Secret, not the token.",
    r"https?://.*": "That is a link, not the token.",
    r".*\x16.*": "Ctrl+V does not paste in this window. Right-click instead.",
    r".*[^A-Za-z0-9_.-].*": "That is not a token, which has only letters, digits, dots, - and _.",
}


class WrongToken(SetupError):
    pass


def token_in(pasted: str) -> str:
    """The token without quotes or prefixes. Raises `WrongToken` if it is something else."""
    if len(pasted) > _LONGEST:
        raise WrongToken(f"That is far too long for a token. {WHERE_TO_FIND_IT}")
    token = _WRAPPING.sub("", pasted).rstrip(_QUOTES)
    if repeated := _REPEATED.fullmatch(token):
        token = repeated[1]
    for pattern, problem in _NO_TOKENS.items():
        if re.fullmatch(pattern, token, re.DOTALL):
            raise WrongToken(f"{problem} {WHERE_TO_FIND_IT}")
    return token

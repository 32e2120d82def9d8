"""How a workbook spells characters that XML cannot hold: `_x000D_` is a carriage return.

openpyxl leaves both directions to its caller.
"""

import re

_ESCAPE = re.compile(r"_x([0-9A-Fa-f]{4})_")
_NEEDS_ESCAPE = re.compile(r"_(?=x[0-9A-Fa-f]{4})|[\x00-\x08\x0b-\x1f\ud800-\udfff\ufffe\uffff]")


def escape(text: str) -> str:
    return _NEEDS_ESCAPE.sub(lambda match: f"_x{ord(match[0]):04X}_", text)


def unescape(text: str) -> str:
    if "_x" not in text:
        return text
    units = _ESCAPE.sub(lambda match: chr(int(match[1], 16)), text)
    # An emoji may come as two escapes, one for each half of its UTF-16 pair.
    return units.encode("utf-16", "surrogatepass").decode("utf-16", "surrogatepass")

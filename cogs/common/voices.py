"""An alias of `cogs.delivery.voices`."""

from cogs.delivery.voices import voice_of

__all__ = ["voice_of"]

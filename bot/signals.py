"""An alias of `bot.running.signals`."""

from bot.running.signals import stop_signal

__all__ = ["stop_signal"]

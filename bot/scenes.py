"""An alias of `bot.boards.scenes`."""

from bot.boards.scenes import layout_of, scene_of

__all__ = ["layout_of", "scene_of"]

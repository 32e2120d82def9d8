"""Kept only for programs that call it. These functions do nothing, and Spasmager uses none of them."""


def keep_the_heap_small() -> None:
    """Does nothing."""


async def keep_tidying(http: object) -> None:
    """Does nothing."""


def tidy(http: object) -> None:
    """Does nothing."""

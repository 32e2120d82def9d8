"""What a long run must have seen at least once, so that no mishap or check is turned off unnoticed."""

import inspect
from functools import wraps

_EXPECTED = set()


def expect(*figures):
    """A long run fails if one of these figures stays at nought."""
    _EXPECTED.update(figures)


def never_occurred(figures):
    return sorted(name for name in _EXPECTED if not figures[name])


def check(method):
    """Marks a method that asserts, and returns something true whenever it had anything to judge.

    Its object keeps the counts in `_figures`.
    """
    expect(figure := f"checked {method.__name__.strip('_')}")

    def counted(self, *arguments, **options):
        self._figures[figure] += bool(method(self, *arguments, **options))

    async def counted_later(self, *arguments, **options):
        had_anything = await method(self, *arguments, **options)
        self._figures[figure] += bool(had_anything)

    return wraps(method)(counted_later if inspect.iscoroutinefunction(method) else counted)

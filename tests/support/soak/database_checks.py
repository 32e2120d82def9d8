"""What must hold of the database, which nothing in the soak disturbs."""

from contextlib import contextmanager

from sqlalchemy import Engine, event

from tests.support.soak.occasions import check


class DatabaseChecks:
    def __init__(self, figures):
        self._figures, self._errors = figures, []
        self.writes = 0

    @contextmanager
    def listening(self):
        """A context for a whole run."""
        listeners = {"before_cursor_execute": self._note_statement, "handle_error": self._note_error}
        for name, listener in listeners.items():
            event.listen(Engine, name, listener)
        try:
            yield
        finally:
            for name, listener in listeners.items():
                event.remove(Engine, name, listener)

    def _note_statement(self, _connection, _cursor, statement, *_):
        self.writes += not statement.startswith("SELECT")

    def _note_error(self, context):
        # A restart cancels what the bot is doing, which is no `Exception`.
        if isinstance(context.original_exception, Exception):
            self._errors.append(f"{context.original_exception} in {context.statement}")

    @check
    def no_statement_fails(self):
        """The bot would take it for an outage, but here it is two writes that have collided."""
        assert not self._errors, self._errors
        return self.writes

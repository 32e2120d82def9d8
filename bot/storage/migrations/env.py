"""Alembic runs this file, inside the transaction that `Database.migrate` has opened."""

from alembic import context

# The name that Alembic loads it under. An ordinary import does nothing.
if __name__ == "env_py":
    context.configure(connection=context.config.attributes["connection"], render_as_batch=True)
    context.run_migrations()

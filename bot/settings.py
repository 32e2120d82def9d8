"""Settings, from the environment or `.env`."""

from pathlib import Path

from platformdirs import user_data_path
from pydantic import Field, SecretStr, ValidationError
from pydantic_settings import BaseSettings, SettingsConfigDict

from bot.errors import SetupError


def _default_database() -> str:
    return f"sqlite:///{user_data_path('spasmager', appauthor=False) / 'spasmager.db'}"


class Settings(BaseSettings):
    model_config = SettingsConfigDict(
        env_prefix="SPASMAGER_",
        env_file=Path(".env"),
        # Notepad starts a file with a byte-order mark.
        env_file_encoding="utf-8-sig",
        env_ignore_empty=True,
        extra="ignore",
        str_strip_whitespace=True,
    )

    token: SecretStr | None = Field(default=None, validation_alias="DISCORD_TOKEN")
    database_url: str = Field(default_factory=_default_database, repr=False)
    max_games_per_server: int = Field(default=50, ge=1)
    max_games_per_host: int = Field(default=10, ge=1)
    # For the whole bot, all shards together. 0 turns pacing off.
    requests_per_second: int = Field(default=48, ge=0)
    # The longest time between sweeps. One comes sooner when something is known to fall due.
    sweep_seconds: float = Field(default=60, gt=0, le=240)
    lease_seconds: float = Field(default=40, ge=1)
    # Of a SQLite database.
    daily_backups: bool = True
    privacy_url: str | None = None
    contact: str | None = Field(default=None, max_length=200)


def load_settings() -> Settings:
    try:
        return Settings()
    except ValidationError as error:
        faults = (f"SPASMAGER_{str(fault['loc'][0]).upper()}: {fault['msg']}" for fault in error.errors())
        raise SetupError("; ".join(faults)) from None
    except UnicodeDecodeError:
        raise SetupError(".env is not UTF-8 text. Save it again as UTF-8.") from None

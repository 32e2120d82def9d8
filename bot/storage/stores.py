"""All the stores on one database."""

from bot.storage.database import Database
from bot.storage.deck_store import DeckStore
from bot.storage.game_store import GameStore
from bot.storage.message_store import MessageStore
from bot.storage.outbox_store import OutboxStore
from bot.storage.people_store import PeopleStore
from bot.storage.post_store import PostStore
from bot.storage.score_store import ScoreStore
from bot.storage.server_store import ServerStore
from bot.storage.subscription_store import SubscriptionStore


class Stores:
    def __init__(self, database: Database) -> None:
        self.database = database
        self.games = GameStore(database)
        self.outbox = OutboxStore(database)
        self.posts = PostStore(database)
        self.messages = MessageStore(database)
        self.subscriptions = SubscriptionStore(database)
        self.scores = ScoreStore(database)
        self.decks = DeckStore(database)
        self.people = PeopleStore(database)
        self.servers = ServerStore(database)

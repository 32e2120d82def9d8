"""A game's activities with all that belongs to each, for recaps, the yearbook and the best answers."""

from collections.abc import Iterable
from dataclasses import dataclass, field

from bot.engine.events import ActivityDrawn, Graded
from bot.table.events import Commented, Event, Extra, Performed, Revealed, Started, StoodIn, TookSeat


@dataclass
class PastActivity:
    """A card that was drawn, and what came of it. One that was not performed has extra answers only."""

    number: int
    card: str
    colour: str
    performance: Performed | None = None
    graded: Graded | None = None
    # Who read out the grade, and whether they were there to choose it.
    judge: int | None = None
    stood_in: bool = False
    comment: int | None = None
    extras: list[Extra] = field(default_factory=list)
    # It was only drawn ahead, and its one answer is the rehearsal.
    encore: bool = False

    @property
    def answers(self) -> list[tuple[int, int]]:
        """The author and post of each person's answer that has been shown, the performer's first."""
        own = [self.performance] if self.performance and self.performance.has_post else []
        shown: list[Performed | Extra] = [*own, *self.extras]
        return [(answer.who, answer.post) for answer in shown if answer.who > 0]


def past_activities(events: Iterable[Event], since: int = 0) -> list[PastActivity]:
    """List a game's activities in the order that they were drawn, from the prompt `since` on."""
    found: dict[int, PastActivity] = {}
    holders: dict[str, int] = {}
    colour, latest = "", None
    previous: Event | None = None
    for event in events:
        match event:
            case Started(seats):
                holders = dict(seats)
            case TookSeat(who, seat):
                holders[seat] = who
            case ActivityDrawn(player):
                colour = player
            case Performed():
                number = event.activity or event.post
                latest = found[number] = PastActivity(number, event.card, colour, event)
            case Revealed(number, card, drawn_by, extras):
                found.setdefault(
                    number, PastActivity(number, card, drawn_by, encore=event.encore)
                ).extras += extras
            case Graded() if latest:
                latest.graded, latest.judge = event, holders[event.judge]
                latest.stood_in = event.top_card or isinstance(previous, StoodIn)
                latest.comment = previous.post if isinstance(previous, Commented) else None
        previous = event
    return [found[number] for number in sorted(found) if number >= since]

"""Whole games played by the engine alone, as the events of the game log."""

import json
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator
from contextlib import nullcontext
from dataclasses import dataclass, field
from pathlib import Path
from random import Random
from statistics import median
from typing import Any, assert_never

from board_renderer.board import draw_board
from bot.boards.scenes import scene_of
from bot.decks.builtin import builtin_deck
from bot.decks.card_set import CardSet
from bot.engine import game as rules
from bot.engine.board import COLOURS, Board
from bot.engine.events import ActivityDrawn, Dealt, Graded, Moved, Passed, Rolled, RuleEvent, Won
from bot.engine.game import Game, Phase, Step
from bot.engine.strategy import best_move
from bot.engine.variant import Variant
from bot.table.position import Position, walk

LogLine = dict[str, Any]


@dataclass
class Played:
    """One game. `choices` counts the moves that wait for a tap."""

    first: Game
    log: list[LogLine] = field(default_factory=list)
    events: list[RuleEvent] = field(default_factory=list)
    choices: int = 0
    waits: int = 0
    # Each step that needs a person: their colour, and what they do.
    steps: list[tuple[str, Phase]] = field(default_factory=list)

    def hand_overs(self, *, ahead: bool) -> int:
        """How often the game passes to another person who must act.

        With `ahead`, everyone lets the bot choose their moves, and rehearses at the start and whenever
        they have acted.
        """
        count, acting, rehearsed = 0, None, set(self.first.order)
        for colour, phase in self.steps:
            if ahead and phase is Phase.PERFORM and colour in rehearsed:
                rehearsed.remove(colour)
            elif not (ahead and phase is Phase.MOVE):
                count += colour != acting
                acting = colour
                rehearsed.add(colour)
        return count

    @property
    def turns(self) -> int:
        return sum(isinstance(event, Rolled) for event in self.events)

    @property
    def activities(self) -> int:
        return sum(isinstance(event, ActivityDrawn) for event in self.events)

    @property
    def winning_seat(self) -> int:
        """Counted from 1, in turn order."""
        return self.first.order.index(self.events[-1].player) + 1

    def positions(self) -> list[Position]:
        """The board after each turn."""
        after_turns = [
            position for _, position, ends in walk(Position(self.first.pieces), self.events) if ends
        ]
        last = after_turns[-1]
        return [*after_turns[:-1], Position(last.pieces, trail=last.trail, winner=self.events[-1].player)]


def simulate(games: int, players: int, variant: int, board: Board, seed: int) -> Iterator[Played]:
    rng, cards = Random(seed), CardSet(builtin_deck("mixed", "en"))
    for _ in range(games):
        colours = rng.sample(COLOURS, players)
        game, _deal = rules.begin(
            board, Variant(variant), colours, colours[0], cards.activities, cards.grades, rng
        )
        yield _play(game, rng)


def _play(game: Game, rng: Random) -> Played:
    played = Played(game, [_start_line(game)])
    while game.phase is not Phase.OVER:
        if game.phase is Phase.MOVE:
            move, several = best_move(game), len(game.options.moves) > 1
            played.choices += several or game.wins(move)
            played.waits += several or game.board.is_activity(move.to)
        choice = game.phase is Phase.MOVE and (several or game.wins(move))
        if choice or game.phase in (Phase.PERFORM, Phase.JUDGE):
            played.steps.append((game.waiting_for, game.phase))
        game, events = _step(game, rng)
        played.events += events
        played.log += _lines(game, events)
    return played


def _step(game: Game, rng: Random) -> Step:
    match game.phase:
        case Phase.ROLL:
            return rules.roll(game, rng.randint(1, 6))
        case Phase.MOVE:
            return rules.move(game, best_move(game).piece)
        case Phase.PERFORM:
            return rules.finish_activity(game)
        case _:
            return rules.judge(game, rng.choice(game.hands[game.left]).id)


def _start_line(game: Game) -> LogLine:
    line: LogLine = {
        "event": "start",
        "board": game.board.name,
        "variant": game.variant,
        "order": list(game.order),
    }
    if game.variant.has_hands:
        line["hands"] = {colour: [card.id for card in hand] for colour, hand in game.hands.items()}
    return line


def _lines(after: Game, events: tuple[RuleEvent, ...]) -> list[LogLine]:
    lines: list[LogLine] = []
    for event in events:
        match event:
            case Rolled(player, roll):
                options = [[move.origin, move.to] for move in after.options.moves]
                lines.append({"event": "roll", "player": player, "roll": roll, "options": options})
            case Moved(player, move):
                lines.append({"event": "move", "player": player, "origin": move.origin, "to": move.to})
            case ActivityDrawn(player, activity):
                lines.append({"event": "activity", "player": player, "card": activity})
            case Graded(player, judge, card, move):
                who = {
                    "event": "grade",
                    "player": player,
                    "judge": judge,
                    "card": card.id,
                    "grade": card.grade,
                }
                lines.append(who | {"effect": card.effect, "origin": move.origin, "to": move.to})
            case Dealt(_, cards):
                lines[-1]["drawn"] = cards[0]
            case Won(player):
                lines.append({"event": "win", "player": player})
            case Passed():
                pass
            case _:
                assert_never(event)
    return lines


def report(games: Iterable[Played], players: int, log: Path | None, boards: Path | None) -> list[str]:
    """Lines on the games' lengths and each seat's wins. The log and the pictures are saved on the way."""
    lengths: defaultdict[str, list[int]] = defaultdict(list)
    wins: Counter[int] = Counter()
    with log.open("w", encoding="utf-8", newline="\n") if log else nullcontext() as log_file:
        for number, played in enumerate(games, 1):
            for measure in ("turns", "waits", "choices", "activities"):
                lengths[measure].append(getattr(played, measure))
            lengths["hand-overs"].append(played.hand_overs(ahead=False))
            lengths["hand-overs, playing ahead"].append(played.hand_overs(ahead=True))
            wins[played.winning_seat] += 1
            if log_file:
                log_file.writelines(json.dumps(line) + "\n" for line in played.log)
            if boards:
                save_boards(played, boards, f"game-{number:04}")
    return [
        *(f"{name}: median {median(n):g}, from {min(n)} to {max(n)}" for name, n in lengths.items()),
        *(f"seat {seat} wins: {wins[seat] / wins.total():.1%}" for seat in range(1, players + 1)),
    ]


def save_boards(played: Played, folder: Path, name: str) -> None:
    folder.mkdir(parents=True, exist_ok=True)
    names = {colour: (colour.capitalize(), colour) for colour in played.first.order}
    for turn, position in enumerate(played.positions(), 1):
        scene = scene_of(played.first.board, position, names)
        (folder / f"{name}-turn-{turn:03}.png").write_bytes(draw_board(scene))

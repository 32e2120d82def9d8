"""The part of an import's preview that says how the file was read, and lets that be changed."""

from dataclasses import replace

from discord import SelectOption, ui

from bot.decks.files.layout import Choices, Layout
from bot.decks.files.sheets import Reading, title_rows
from bot.decks.left_out import column_letter, left_out, top_cell
from bot.decks.problems import shortened
from bot.i18n import Texts
from cogs.messages.layout import Message, button, component_id, row, say
from cogs.messages.text import clip, plain

_MAX_OPTIONS, _NOTE_ROOM, _OPTION_ROOM = 25, 170, 100
_ANSWERS = {"": None, "0": False, "1": True}


def choices_id(choices: Choices) -> str:
    """The choices as a part of an id.

    A set is a hexadecimal number with a bit for each member.
    """
    sets = (f"{sum(1 << index for index in chosen):x}" for chosen in (choices.sheets, choices.columns))
    answers = ("" if answer is None else str(int(answer)) for answer in (choices.heading, choices.split))
    return ".".join((*sets, *answers))


def choices_from_id(text: str) -> Choices:
    sheets, columns, heading, split = text.split(".")
    return Choices(_bits(int(sheets, 16)), _bits(int(columns, 16)), _ANSWERS[heading], _ANSWERS[split])


def how_it_was_read(texts: Texts, reading: Reading, upload: str, choices: Choices) -> Message:
    """What was left out, and a control for each choice that the file gives."""
    notes = [f"- {plain(line, _NOTE_ROOM)}" for line in left_out(reading, texts)]
    message = say(texts("decks-left-out"), *notes) if notes else Message()
    here = upload, choices_id(choices)
    message += _select(texts("decks-pick-sheets"), _sheets(texts, reading), component_id("decksheets", *here))
    if not (layouts := [layout for layout in reading.layouts if not layout.is_fixed]):
        return message
    message += _select(
        texts("decks-pick-columns"), _columns(texts, layouts), component_id("deckcolumns", *here)
    )
    first, changes = layouts[0], {}
    if first.header or first.sheet.rows[1:]:
        label = "decks-button-no-heading" if first.header else "decks-button-heading"
        changes[label] = replace(choices, heading=not first.header)
    if first.sheet.split is not None:
        label = "decks-button-whole-lines" if first.sheet.split else "decks-button-split"
        changes[label] = Choices(split=not first.sheet.split)
    return message + row(
        *(button(texts(key), "deckread", upload, choices_id(to)) for key, to in changes.items())
    )


def _sheets(texts: Texts, reading: Reading) -> list[SelectOption]:
    read = [layout.sheet for layout in reading.layouts]
    return [
        _option(texts("decks-sheet", name=shortened(sheet.name)), index, chosen=sheet in read)
        for index, sheet in enumerate(reading.sheets)
        if sheet.rows
    ]


def _columns(texts: Texts, layouts: list[Layout]) -> list[SelectOption]:
    """The columns to choose from. Each is described as it is on the first sheet that has it."""
    holders = {i: each for each in layouts[::-1] for i in each.sheet.columns if i not in each.marks}
    chosen = {index for layout in layouts for index in layout.columns}
    options = []
    for index in sorted(sorted(holders, key=lambda index: (index not in chosen, index))[:_MAX_OPTIONS]):
        layout = holders[index]
        label = texts("decks-column", letter=column_letter(index), top=shortened(top_cell(layout, index)))
        body = layout.sheet.rows[len(title_rows(layout)) :]
        cells = [each.cells[index] for each in body if index in each.cells][1:4]
        options.append(_option(label, index, " · ".join(map(shortened, cells)), chosen=index in chosen))
    return options


def _option(label: str, index: int, examples: str = "", *, chosen: bool) -> SelectOption:
    label, examples = clip(label, _OPTION_ROOM), clip(examples, _OPTION_ROOM)
    return SelectOption(label=label, value=str(index), description=examples or None, default=chosen)


def _select(question: str, options: list[SelectOption], custom_id: str) -> Message:
    """A question with its list, or nothing if there is nothing to choose."""
    if len(options) == sum(option.default for option in options) == 1 or not options:
        return Message()
    return say(question) + row(ui.Select(custom_id=custom_id, options=options, max_values=len(options)))


def _bits(number: int) -> frozenset[int]:
    return frozenset(index for index in range(number.bit_length()) if number >> index & 1)

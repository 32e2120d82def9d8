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
_ANSWERS = {None: "", False: "0", True: "1"}


def choices_id(choices: Choices) -> str:
    """The choices as a part of an id. A set is a hexadecimal number with a bit for each member."""
    sets = (f"{sum(1 << index for index in chosen):x}" for chosen in (choices.sheets, choices.columns))
    answers = (_ANSWERS[answer] for answer in (choices.heading, choices.split, choices.is_list))
    return ".".join((*sets, *answers))


def choices_from_id(text: str) -> Choices:
    sheets, columns, *answers = text.split(".")
    return Choices(_bits(sheets), _bits(columns), *(answer == "1" if answer else None for answer in answers))


def how_it_was_read(texts: Texts, reading: Reading, upload: str, choices: Choices) -> Message:
    """What was left out, and a control for each choice that the file gives."""
    notes = [f"- {plain(line, _NOTE_ROOM)}" for line in left_out(reading, texts)]
    message = say(texts("decks-left-out"), *notes) if notes else Message()
    here, layouts = (upload, choices_id(choices)), [each for each in reading.layouts if not each.is_fixed]
    message += _select(texts("decks-pick-sheets"), _sheets(texts, reading), component_id("decksheets", *here))
    if not layouts:
        return message
    message += _select(
        texts("decks-pick-columns"), _columns(texts, layouts), component_id("deckcolumns", *here)
    )
    changes = _changes(layouts[0], choices).items()
    return message + row(*(button(texts(key), "deckread", upload, choices_id(to)) for key, to in changes))


def _changes(layout: Layout, choices: Choices) -> dict[str, Choices]:
    """The other ways to read a sheet, by the key of their buttons' labels."""
    sheet, changes = layout.sheet, {}
    if sheet.titles:
        changes["decks-button-no-titles"] = replace(choices, heading=False)
    elif not layout.marks and (layout.header or sheet.rows[1:]):
        label = "decks-button-no-heading" if layout.header else "decks-button-heading"
        changes[label] = replace(choices, heading=not layout.header)
    if sheet.is_list is not None:
        label = "decks-button-no-list" if sheet.is_list else "decks-button-list"
        changes[label] = replace(choices, heading=None, is_list=not sheet.is_list)
    if sheet.split is not None:
        label = "decks-button-whole-lines" if sheet.split else "decks-button-split"
        changes[label] = Choices(split=not sheet.split, is_list=sheet.is_list)
    return changes


def _sheets(texts: Texts, reading: Reading) -> list[SelectOption]:
    read = [layout.sheet for layout in reading.layouts]
    return [
        _option(texts("decks-sheet", name=shortened(sheet.name)), index, is_read=sheet in read)
        for index, sheet in enumerate(reading.sheets)
        if sheet.rows
    ]


def _columns(texts: Texts, layouts: list[Layout]) -> list[SelectOption]:
    """The columns to choose from. Each is described as it is on the first sheet that has it."""
    holders = {index: layout for layout in layouts[::-1] for index in layout.sheet.columns}
    read = {index for layout in layouts for index in layout.columns}
    options = []
    for index in sorted(sorted(holders, key=lambda index: (index not in read, index))[:_MAX_OPTIONS]):
        layout = holders[index]
        label = texts("decks-column", letter=column_letter(index), top=shortened(top_cell(layout, index)))
        body = layout.sheet.rows[len(title_rows(layout)) :]
        cells = [each.cells[index] for each in body if index in each.cells][1:4]
        options.append(_option(label, index, " · ".join(map(shortened, cells)), is_read=index in read))
    return options


def _option(label: str, index: int, examples: str = "", *, is_read: bool) -> SelectOption:
    """What is read has a tick, but is not selected: Discord would add the manager's pick to it."""
    label, examples, tick = clip(label, _OPTION_ROOM), clip(examples, _OPTION_ROOM), "✅" if is_read else None
    return SelectOption(label=label, value=str(index), description=examples or None, emoji=tick)


def _select(question: str, options: list[SelectOption], custom_id: str) -> Message:
    """A question with its list, or nothing if there is nothing to choose."""
    if not options[1:] and all(option.emoji for option in options):
        return Message()
    return say(question) + row(ui.Select(custom_id=custom_id, options=options, max_values=len(options)))


def _bits(hexadecimal: str) -> frozenset[int]:
    return frozenset(index for index in range(4 * len(hexadecimal)) if int(hexadecimal, 16) >> index & 1)

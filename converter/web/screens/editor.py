"""The list's text, or a dropped file's, with its problems marked."""

from typing import NamedTuple

from converter.syntax.source import Source, decode
from converter.web.armies import Army
from converter.web.problems import Problem, weighty
from converter.web.text.outline import LIST_FILE
from converter.web.uploads import is_text


class Writing(NamedTuple):
    """A text in the editor: the list's, or a dropped file's."""

    file: str
    files: list[str]
    text: str
    problems: list[Problem]


def writing_of(army: Army, file: str) -> Writing:
    files = army.reader.contents(army.draft)
    editable = [name for name, data in files.items() if is_text(Source(name, data))]
    if file not in editable:
        own = [each for each in army.problems if each.span and each.span.file == LIST_FILE]
        return Writing("", editable, army.draft.text, weighty(own))
    source = Source(file, files[file])
    reading = army.reader.read(source, files)
    found = [p for force in reading.forces for unit in force.units for p in unit.diagnostics]
    return Writing(file, editable, decode(source), weighty([*reading.diagnostics, *found]))

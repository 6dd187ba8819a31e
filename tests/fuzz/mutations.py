"""Changes to an input that keep enough of its shape to get past the first line of a parser."""

import copy
import re
from contextlib import suppress
from xml.etree import ElementTree

from tests.archives import unzipped, zipped

AWKWARD = (
    "", " ", "0", "-1", "1", "2", "99", "501", "1e9", "9" * 30, "9" * 5000, "0.5", "nan", "inf",
    "²", "٣", "-", "*", "X", "D", "D6", "0D0", "99D99", "3+", "0+", "9+", "4(5)", "2+/5++", "x0",
    "x99", "+9", "User-9", '0"', '999"', "Template", "Melee", "Heavy 0", "Assault 99", '"', "'",
    "(", ")", "[", "]", "[2]", "|", ":", ",", ";", "=", "#", "\\", "\t", "\n", "\x1b", "\u202e",
    "İ", "ı", "ſ", "ß", "<b>", "{{7*7}}", "../x", "with", "instead of", "and", "or", "each", "all",
    "no", "true", "false", "a " * 300, "(" * 200, "2x", "x2", "split 9", "in", "Team", "Artillery",
    "Monstrous Creature", '"\\ud800"',
)  # fmt: skip
_TOKEN = re.compile(r"\w+|\s+|.", re.DOTALL)


def mutate_text(text, other, dice):
    """One change to a word or a line, drawing on `other` and on awkward values."""
    by_lines = dice.random() < 0.35
    split = (lambda each: each.splitlines(keepends=True)) if by_lines else _TOKEN.findall
    pieces, spare = split(text) or [""], split(other) or [""]
    at = dice.randrange(len(pieces))
    new = dice.choice(spare if by_lines or dice.random() < 0.4 else AWKWARD)
    match dice.randrange(6):
        case 0:
            del pieces[at : at + dice.choice((1, 1, 3, 10))]
        case 1:
            pieces.insert(at, new if by_lines else f" {new} ")
        case 2:
            pieces[at : at + 1] *= dice.choice((2, 2, 3, 40))
        case 3:
            pieces.insert(dice.randrange(len(pieces)), pieces.pop(at))
        case _:
            numbers = [index for index, piece in enumerate(pieces) if piece.isdigit()]
            pieces[dice.choice(numbers) if numbers and dice.random() < 0.5 else at] = new
    return "".join(pieces)


def mutate_xml(data, dice):
    """One change to an element or attribute. Values move about, so links come to point anywhere."""
    root = ElementTree.fromstring(data)
    elements = list(root.iter())
    element, other = dice.choice(elements), dice.choice(elements)
    parent = next((each for each in elements if element in each), None)
    awkward = re.sub("[\x00-\x1f]", " ", dice.choice(AWKWARD))
    match dice.randrange(8):
        case 0 if parent is not None:
            parent.remove(element)
        case 1 if parent is not None:
            parent.extend([copy.deepcopy(element) for _ in range(dice.choice((1, 1, 5)))])
        case 2:
            alike = [each for each in elements if each.tag == element.tag]
            dice.choice(alike).extend([copy.deepcopy(child) for child in element])
        case 3:
            element.text = awkward if dice.random() < 0.7 else other.text
        case 4 if element.attrib:
            del element.attrib[dice.choice(element.keys())]
        case _ if element.attrib:
            key = dice.choice(element.keys())
            source = "id" if key.endswith("Id") or key == "scope" else key
            values = [each.get(source) for each in elements if each.get(source)]
            element.set(key, dice.choice(values) if values and dice.random() < 0.6 else awkward)
    return ElementTree.tostring(root, encoding="unicode").encode(errors="replace")


def mutate_archive(data, seeds, dice):
    """One change to a file inside, most often a sheet, so that the checksums still hold."""
    files = unzipped(data)
    sheets = [name for name in files if "sheet1" in name or "Strings" in name]
    name = dice.choice(sheets if sheets and dice.random() < 0.8 else list(files))
    files[name] = mutate(files[name], seeds, dice)
    return zipped(files)


def mutate(data, seeds, dice):
    if data.startswith(b"PK") and dice.random() < 0.9:
        with suppress(Exception):  # An archive that is already damaged gets more damage, below.
            return mutate_archive(data, seeds, dice)
    for _ in range(dice.choice((1, 1, 2, 4))):
        if data.startswith(b"<") and dice.random() < 0.95:
            try:
                data = mutate_xml(data, dice)
                continue
            except (ElementTree.ParseError, LookupError, ValueError):
                pass
        if dice.random() < 0.05 or data.startswith(b"PK"):
            at = dice.randrange(len(data) + 1)
            data = data[:at] + dice.randbytes(dice.randrange(3)) + data[at + dice.randrange(3) :]
        else:
            texts = (each.decode(errors="replace") for each in (data, dice.choice(seeds)))
            data = mutate_text(*texts, dice).encode()
    return data

"""Random buttons of the page are pressed, and after each the rows, the text and the cards agree."""

import random
import re

import pytest

import converter
from tests.web.files import roster

POSTED = """Army: Posted
Codex: Orks
# The boss is painted.
HQ: Warboss w/ power klaw - 85
Troops:
1. 20 Boyz (120)
   - 2 big shootas
   - Nob with power klaw
2. Boyz x10 in Trukk   # the red ones
2x Gretchin
Elites - 5 Lootas
Zogwort
Snotlings
Fast Attack:
Warbuggies x2
"""
STARTS = {
    "example": lambda tab: tab.start(example="marine-strike-force"),
    "posted": lambda tab: tab.paste(POSTED),
    "roster": lambda tab: tab.drop({"watch.rosz": roster(wardens=(8, 8))}),
}
STEPS = 30
CALLSIGNS = ("Red", "Blue", "", 'Da "Best"', "Boyz", "# 1")
MAY_REFUSE = ("would be just as it is", "is a unit by itself", "already", "cannot be fielded")


def state_of(tab):
    """Convert the text afresh, check it against the page, and give each unit by its identity."""
    text = tab.text
    conversion = converter.convert(converter.read_bytes(text.encode()))
    cards, units = conversion.forces[0].units, conversion.reading.forces[0].units
    assert tab.cards == [f"{each.id} {each.title}" for each in cards]
    references = re.findall(r'data-card="([^"]*)"', tab.html)
    rows = re.findall(r'id="row-([^"]*)".*?class="marker">([^<]*)', tab.html)
    assert sorted(rows) == sorted(zip(references, (each.id for each in cards), strict=True))
    ids = {c.source: each.rpartition("-")[0] for c, each in zip(cards, references, strict=True)}
    keys = {units[source].key: each for source, each in ids.items() if units[source].key}
    return text, {
        each: {
            "unit": (unit.name, unit.groups, unit.callsign, unit.points, unit.commands),
            "overrides": {(e.key, e.target, e.value) for e in unit.overrides},
            "ties": (keys.get(unit.attached_to), keys.get(unit.rides_in)),
        }
        for source, each in ids.items()
        for unit in [units[source]]
    }


def random_form(tab, chance):
    """Fill in and give one of the forms of the open row or of the platoons, as a browser would."""
    forms = tab.part("side").xpath("//*[@id='details' or @class='formation platoon']//form")
    forms = [each for each in forms if each.get("id") != "typed" and each.get("hidden") is None]
    form = chance.choice(forms + [each for each in forms if each.get("id") == "tools"] * 3)
    fields = {each.get("name"): each.get("value") for each in form.xpath(".//input")}
    buttons = form.xpath(".//button[@name and not(@disabled) and not(@aria-disabled='true')]")
    if buttons:
        button = chance.choice(buttons)
        fields[button.get("name")] = button.get("value")
    if values := form.xpath(".//option/@value"):
        fields["value"] = chance.choice(values)
    typed = {"callsign": chance.choice(CALLSIGNS), "size": chance.randint(1, 20)}
    if fields["action"] in typed:
        fields["value"] = typed[fields["action"]]
    return fields | ({"name": chance.choice("ABC")} if "name" in fields else {})


def press_something(tab, chance, units):
    """Press a button, and give what it was and the unit that it was for."""
    chosen, roll = chance.choice(sorted(units) or [""]), chance.random()
    if roll < 0.12 or len(units) < 2:
        fields = {"action": "add", "pick": chance.randrange(2 if "Datasheets" in tab.text else 25)}
    elif roll < 0.16:
        fields = {"action": "add-section"}
    elif roll < 0.24:
        value = chance.choice(["green", "elite"])
        fields = {"action": "override", "card": f"{chosen}-0", "key": "quality", "value": value}
    else:
        fields = random_form(tab.show(unit=chosen), chance)
    action = fields.pop("action")
    tab.press(action, **fields)
    return action, chosen if "unit" in fields or "card" in fields else None


def check_the_others(before, after, action, chosen):
    squad = {each for each in before if chosen and each.split(".")[0] == chosen.split(".")[0]}
    is_for_squad = action in ("size", "add-choice", "remove-choice", "split")
    for each in before.keys() - (squad if is_for_squad else {chosen}):
        ties = tuple(other if other in after else None for other in before[each]["ties"])
        if action == "split" and not squad.isdisjoint(before[each]["ties"]):
            ties = after[each]["ties"]
        assert after[each] == before[each] | {"ties": ties}
    if action in ("up", "down", "move", "copy"):
        assert after.get(chosen) == before.get(chosen)
    growth = {"add": [1], "copy": [1], "remove": [-1], "rides": [0, 1], "split": [-1, 0, 1]}
    assert len(after) - len(before) in growth.get(action, [0])


@pytest.mark.parametrize(("seed", "start"), list(enumerate(STARTS)))
def test_rows_text_and_cards_agree_and_only_the_chosen_unit_changes(tab, start, seed):
    chance = random.Random(seed)
    steps, now = [state_of(STARTS[start](tab))], 0
    for _ in range(STEPS):
        roll = chance.random()
        if roll < 0.25:
            way = chance.choice([-1, -1, 1, 0])
            tab.press("undo" if way < 0 else "redo") if way else tab.open(tab.address)
            now = min(max(now + way, 0), len(steps) - 1)
            assert state_of(tab) == steps[now]
            continue
        text, before = steps[now]
        action, chosen = press_something(tab, chance, before)
        notice, (printed, after) = tab.state("notice"), state_of(tab)
        # Two lines that read alike may change places, which leaves the text as it was.
        if printed == text and [*after] == [*before]:
            is_as_shown = action in ("callsign", "size", "move", "joins", "rides", "override")
            is_refused = any(each in notice for each in MAY_REFUSE)
            assert is_refused or (not notice and (is_as_shown or "section" in action)), text
            continue
        check_the_others(before, after, action, chosen)
        comments = re.findall(r"(?m)(?:^| )(# [A-Za-z].*)", text)
        assert all(each in printed for each in comments)
        steps[now + 1 :], now = [(printed, after)], now + 1
    assert len(tab.tiles) == 1

"""Makes one unit's card for another page to hold, as the browser app does."""

from markupsafe import Markup

from converter.rules.game import GameRules
from converter.stargrunt import Force, Unit
from converter.writers.choices import Part
from converter.writers.content.card import versions_of
from converter.writers.layout import Layout
from converter.writers.printing.html import fill, stylesheet
from converter.writers.sides import Colours
from converter.writers.typesetting.fitting import faces_of
from converter.writers.typesetting.geometry import shape_of
from converter.writers.typesetting.plan import parts_for


def card_html(unit: Unit, force: Force, rules: GameRules) -> Markup:
    """Make the card as it would be printed, and any that continue it.

    Each value has `data-key`, its `Working.key`. With `data-weapon` (a label) or `data-figure`
    (a name) the working is that weapon's or figure's, and otherwise the unit's. The page gives the
    ID as `--id`, so that a unit added above this one does not change its card.
    """
    layout = Layout()
    versions = versions_of(unit, force, rules, glossary=Part.GLOSSARY in parts_for(force, layout))
    faces = faces_of(versions, shape_of(layout))
    colours = Colours.of(force.accent)
    return Markup(fill("fragment.html", layout, faces=faces, colours=colours, traced=True))


def card_stylesheet() -> str:
    """Make the CSS for `card_html`, with its fonts inside."""
    return stylesheet(Layout(), (), embed_fonts=True, second_font=True)

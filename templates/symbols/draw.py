"""Draws symbols.ttf, the font of dice and tick boxes. Run it after changing a shape.

A glyph prints many times faster than a picture, and stays text: `d8` is a ligature for a solid
die and `D8` for a hollow one, so a copied card or a screen reader still says d8.
"""

import math
from io import BytesIO
from pathlib import Path

from fontTools.feaLib.builder import addOpenTypeFeaturesFromString
from fontTools.fontBuilder import FontBuilder
from fontTools.pens.areaPen import AreaPen
from fontTools.pens.reverseContourPen import ReverseContourPen
from fontTools.pens.transformPen import TransformPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from fontTools.svgLib.path import parse_path

# Shapes are 1,000 high with y upwards. The font has the text font's ascent and descent, so that
# it makes no line taller, and a shape is lowered to stand midway between them.
ASCENT, DESCENT, DROP = 1000, 200, 100
# cards.css lowers a symbol this much more, to centre it on the capitals beside it.
FURTHER_DROP = 190
DIE_WIDTH = 1080
BOX_WIDTH = 780
# The private letters are set at the size of the text, so they are drawn this much larger.
LETTER_SCALE = 1.6
BLANKS, NARROWEST_BLANK = 11, 16

# A digit is 58 by 100: its outline, then its counters. Outlines must not overlap.
DIGITS = {
    "0": (
        "M0 28V72Q0 101 29 101Q58 101 58 72V28Q58-1 29-1Q0-1 0 28Z",
        "M19 28V72Q19 84 29 84Q39 84 39 72V28Q39 16 29 16Q19 16 19 28Z",
    ),
    "1": ("M16 0V80L0 74V91L18 100H36V0Z",),
    "2": (
        "M0 0V16L33 58Q38 65 38 73Q38 84 29 84Q19 84 19 73V68H0V73Q0 101 29 101"
        "Q58 101 58 73Q58 60 49 49L24 17H58V0Z",
    ),
    "4": ("M34 0V20H-4V36L25 100H45L17 37H34V58H53V37H62V20H53V0Z",),
    "6": (
        "M0 28V72Q0 101 29 101Q57 101 57 73H38Q38 84 29 84Q19 84 19 72V58Q25 64 34 64"
        "Q58 64 58 35V28Q58-1 29-1Q0-1 0 28Z",
        "M19 28V35Q19 47 29 47Q39 47 39 35V28Q39 16 29 16Q19 16 19 28Z",
    ),
    "8": (
        "M0 28Q0 46 12 52Q2 59 2 74Q2 101 29 101Q56 101 56 74Q56 59 46 52Q58 46 58 28"
        "Q58-1 29-1Q0-1 0 28Z",
        "M19 30Q19 44 29 44Q39 44 39 30Q39 16 29 16Q19 16 19 30Z",
        "M20 72Q20 85 29 85Q38 85 38 72Q38 60 29 60Q20 60 20 72Z",
    ),
}
DIGIT_SCALE = 4.3

# These are a die's corners about its upright axis, and the height of its number's middle.
# A real d10 has the outline of a d8, so here it is a shield, which differs at a glance.
DICE = {
    "4": ([(0, 1030), (530, 40), (-530, 40)], 350),
    "6": ([(-410, 910), (410, 910), (410, 90), (-410, 90)], 500),
    "8": ([(0, 1030), (500, 500), (0, -30), (-500, 500)], 500),
    "10": ([(-430, 930), (430, 930), (430, 340), (0, -30), (-430, 340)], 570),
    "12": ([(0, 1010), (505, 630), (315, 30), (-315, 30), (-505, 630)], 465),
}


def polygon(corners):
    return "M" + "L".join(f"{x:.0f} {y:.0f}" for x, y in corners) + "Z"


def inset(corners, depth):
    """Move each side of a clockwise convex polygon inwards."""
    normals = []
    for (x, y), (next_x, next_y) in zip(corners, corners[1:] + corners[:1], strict=True):
        length = math.hypot(next_x - x, next_y - y)
        normals.append(((next_y - y) / length, (x - next_x) / length))
    moved = []
    for index, (x, y) in enumerate(corners):
        (ax, ay), (bx, by) = normals[index - 1], normals[index]
        reach = depth / (1 + ax * bx + ay * by)
        moved.append((x + (ax + bx) * reach, y + (ay + by) * reach))
    return moved


def draw(pen, path, ink, x=0.0, y=0.0, scale=1.0):
    """TrueType fills a clockwise contour, and an anticlockwise one cuts a hole."""
    area = AreaPen()
    parse_path(path, area)
    target = pen if (area.value < 0) == ink else ReverseContourPen(pen)
    parse_path(path, TransformPen(target, (scale, 0, 0, scale, x, y - DROP)))


def die(number, solid):
    pen = TTGlyphPen(None)
    corners, middle = DICE[number]
    draw(pen, polygon(corners), True, DIE_WIDTH / 2)
    if not solid:
        draw(pen, polygon(inset(corners, 52)), False, DIE_WIDTH / 2)
    advances = [(46 if digit == "1" else 68) * DIGIT_SCALE for digit in number]
    x = (DIE_WIDTH - sum(advances) + 10 * DIGIT_SCALE) / 2 - (12 if len(number) > 1 else 0)
    for digit, advance in zip(number, advances, strict=True):
        for index, path in enumerate(DIGITS[digit]):
            draw(pen, path, (index == 0) != solid, x, middle - 50 * DIGIT_SCALE, DIGIT_SCALE)
        x += advance
    return pen.glyph()


def frame(corners, x):
    pen = TTGlyphPen(None)
    draw(pen, polygon(corners), True, x)
    draw(pen, polygon(inset(corners, 52)), False, x)
    return pen.glyph()


def enlarged(glyph, width):
    pen = TTGlyphPen(None)
    glyph.draw(
        TransformPen(pen, (LETTER_SCALE, 0, 0, LETTER_SCALE, 0, -FURTHER_DROP * LETTER_SCALE)), None
    )
    return pen.glyph(), round(width * LETTER_SCALE)


def build():
    square = [(0, 830), (660, 830), (660, 170), (0, 170)]
    narrow = [(0, 830), (560, 830), (560, 170), (0, 170)]
    blank = TTGlyphPen(None).glyph()
    glyphs = {".notdef": (blank, 0), "space": (blank, 300)}
    glyphs["box"] = (frame(square, 60), BOX_WIDTH)
    glyphs["wound"] = (frame(narrow, 0), 560 - 52)  # neighbours share a side
    characters = {" ": "space", "\N{BALLOT BOX}": "box", "\N{WHITE VERTICAL RECTANGLE}": "wound"}
    for character in "dD012468":
        characters[character] = f"u{ord(character):04X}"
        glyphs[characters[character]] = (blank, 0)
    ligatures = []
    for number in DICE:
        for letter in "dD":
            name = letter + number
            glyphs[name] = (die(number, solid=letter == "d"), DIE_WIDTH)
            ligatures.append(f"sub {' '.join(characters[each] for each in name)} by {name};")

    shapes = [letter + number for letter in "dD" for number in DICE] + ["box", "wound"]
    letters = [enlarged(*glyphs[name]) for name in shapes]
    letters += [(blank, NARROWEST_BLANK * 2**power) for power in range(BLANKS)]
    for code, letter in enumerate(letters, 0xE000):
        characters[chr(code)] = f"u{code:04X}"
        glyphs[characters[chr(code)]] = letter

    builder = FontBuilder(1000, isTTF=True)
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({ord(each): name for each, name in characters.items()})
    builder.setupGlyf({name: glyph for name, (glyph, _) in glyphs.items()})
    builder.setupHorizontalMetrics(
        {name: (width, getattr(glyph, "xMin", 0)) for name, (glyph, width) in glyphs.items()}
    )
    builder.setupHorizontalHeader(ascent=ASCENT, descent=-DESCENT)
    builder.setupNameTable(
        {"familyName": "Card Symbols", "styleName": "Regular", "psName": "CardSymbols"}
        | {"fullName": "Card Symbols", "uniqueFontIdentifier": "CardSymbols", "version": "1.0"}
    )
    builder.setupOS2(usWinAscent=ASCENT, usWinDescent=DESCENT, fsType=0)
    builder.setupPost()
    # A required ligature, so that no letter spacing or browser setting turns it off.
    addOpenTypeFeaturesFromString(builder.font, f"feature rlig {{ {' '.join(ligatures)} }} rlig;")
    builder.updateHead(created=3_000_000_000, modified=3_000_000_000)
    builder.font.recalcTimestamp = False
    file = BytesIO()
    builder.save(file)
    return file.getvalue()


if __name__ == "__main__":
    Path(__file__).with_name("symbols.ttf").write_bytes(build())

"""Opens the photos and the badge that a list names, and makes them small enough to print."""

from base64 import b64encode
from collections.abc import Iterable, Iterator
from functools import lru_cache
from io import BytesIO
from warnings import catch_warnings

from converter.common.diagnostics import Diagnostic, InputError, error, warning
from converter.common.limits import PICTURE_PIXELS, PICTURES
from converter.common.platform import IN_BROWSER
from converter.syntax.source import Shelf, Source
from converter.wh40k import Picture

_FORMATS = ("JPEG", "PNG", "WEBP", "GIF")
# These are enough pixels for a large card at about 150 and 250 to the inch.
_PHOTO_SIZE, _BADGE_SIZE = 1000, 160
_LARGEST_DRAWN = 2_000_000  # bytes


def opened_pictures(
    pictures: Iterable[Picture], source: Source, shelf: Shelf, problems: list[Diagnostic]
) -> Iterator[Picture]:
    """Yield each picture with its data. One that cannot be used has none, and costs a warning."""
    for number, picture in enumerate(pictures, 1):
        PICTURES.check(number, picture.span)
        try:
            file = shelf.beside(picture.file, source)
            if file is None:
                hint = "keep it in the list's own folder, or drop it on the list's page in the app"
                problem = "there is no such file beside the list"
                raise InputError(error("bad-picture", problem, hint=hint))
            yield picture.but(url=data_url(file.data, is_badge=picture.unit is None))
        except InputError as fault:
            message = f"{picture.file} is left off the cards: {fault.diagnostic.message}"
            problems.append(warning("bad-picture", message, picture.span, fault.diagnostic.hint))
            yield picture


@lru_cache(maxsize=64)
def data_url(data: bytes, is_badge: bool) -> str:
    """Draw a picture anew, upright and small, without its file's notes of time and place."""
    if IN_BROWSER:
        # PyPI has no Pillow for Pyodide, but the app's page draws each picture as it is dropped.
        if len(data) > _LARGEST_DRAWN or not data.startswith(b"\xff\xd8\xff"):
            raise _unreadable()
        return f"data:image/jpeg;base64,{b64encode(data).decode()}"
    from PIL import Image, ImageOps

    size, file = _BADGE_SIZE if is_badge else _PHOTO_SIZE, BytesIO()
    try:
        with catch_warnings(action="ignore"), Image.open(BytesIO(data), formats=_FORMATS) as image:
            PICTURE_PIXELS.check(image.width * image.height)
            image.draft(None, (size, size))
            upright = ImageOps.exif_transpose(image).convert("RGBA")
    except (OSError, ValueError, SyntaxError, Image.DecompressionBombError):
        raise _unreadable() from None
    upright.thumbnail((size, size))
    drawn = Image.new("RGB", upright.size, "white")
    drawn.paste(upright, mask=upright)
    kind = "png" if is_badge else "jpeg"
    drawn.save(file, kind, quality=85)
    return f"data:image/{kind};base64,{b64encode(file.getvalue()).decode()}"


def _unreadable() -> InputError:
    message = "it cannot be read as a JPEG, PNG, WebP or GIF picture"
    return InputError(error("bad-picture", message, hint="save it as a JPEG"))

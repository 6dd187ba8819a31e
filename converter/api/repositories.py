"""A web page may not fetch GitHub's zip of a repository, so it fetches the files one by one."""

import json
import re
from importlib import import_module
from io import BytesIO
from urllib.parse import quote
from zipfile import ZIP_DEFLATED, ZipFile

from converter.common import limits
from converter.common.diagnostics import InputError, Span, error
from converter.common.progress import Progress
from converter.readers.community import DATA_ENDINGS

_ZIP = re.compile(r"https://github\.com/([\w.-]+/[\w.-]+)/archive/(\w+)\.zip")
_LISTING = "https://api.github.com/repos/{}/git/trees/{}?recursive=1"
_ONE_FILE = "https://raw.githubusercontent.com/{}/{}/{}"
_MILLISECONDS_TO_WAIT = 120_000


def zip_of_repository(url: str, progress: Progress) -> bytes:
    """Give the data files of the zip at `url`, as a zip."""
    span, size = Span(file=url), 0
    if (repository := _ZIP.fullmatch(url)) is None:
        raise _failure("a web page can fetch data only from GitHub", url)
    try:
        tree = json.loads(_fetched(_LISTING.format(*repository.groups())))["tree"]
        paths = [each["path"] for each in tree if each["type"] == "blob"]
    except (ValueError, LookupError, TypeError):
        raise _failure("the server did not list its files", url) from None
    paths = [each for each in paths if each.lower().endswith(tuple(DATA_ENDINGS))]
    limits.ARCHIVE_FILES.check(len(paths), span)
    with ZipFile(whole := BytesIO(), "w", ZIP_DEFLATED, compresslevel=1) as archive:
        for done, path in enumerate(paths, start=1):
            data = _fetched(_ONE_FILE.format(*repository.groups(), quote(path)))
            limits.UNPACKED_SIZE.check(size := size + len(data), span)
            archive.writestr(path, data)
            progress(done, len(paths))
    return whole.getvalue()


def _fetched(url: str) -> bytes:
    """Have the browser fetch a file. Only Pyodide has these two modules."""
    request = import_module("js").XMLHttpRequest.new()
    try:
        request.open("GET", url, False)
        request.responseType, request.timeout = "arraybuffer", _MILLISECONDS_TO_WAIT
        request.send()
    except import_module("pyodide.ffi").JsException:
        raise _failure("the server cannot be reached", url) from None
    if request.status != 200:
        raise _failure(f"the server answered with error {request.status}", url)
    return bytes(request.response.to_bytes())


def _failure(reason: str, url: str) -> InputError:
    hint = "check the connection and try again, or drop the army's catalogues on this page"
    return InputError(error("download", f"{reason}; nothing was changed", Span(file=url), hint))

"""The static site runs this program in a browser, which has no threads, processes or sockets."""

import sys

IN_BROWSER = sys.platform == "emscripten"

"""Where the packaged program begins."""

import os

from bridge.cli import main

# PyInstaller points this at our own libraries, which would break the browser that we start.
os.environ.pop("LD_LIBRARY_PATH", None)
if "LD_LIBRARY_PATH_ORIG" in os.environ:
    os.environ["LD_LIBRARY_PATH"] = os.environ["LD_LIBRARY_PATH_ORIG"]

raise SystemExit(main())

"""The terms of what a site holds beside make24."""

import sysconfig
from pathlib import Path

from make24.messages import text
from make24.web.site.archives import Files
from make24.web.site.packs import font_file
from make24.web.site.pins import PYODIDE, PYTHON, WHEELS


def licences(packages: dict[str, Files]) -> bytes:
    """Pyodide's package has no copy of its own licence, nor of Python's, so those are named."""
    parts = {"Pyodide": text("site.pyodide_licence", version=PYODIDE.version, python=PYTHON)}
    pythons = Path(sysconfig.get_path("stdlib"), "LICENSE.txt")
    if pythons.is_file():
        parts["Python"] = pythons.read_text("utf-8")
    parts["DejaVu"] = font_file("LICENSE_DEJAVU").decode()
    for pin in WHEELS:
        for path, content in packages[pin.name].items():
            if ".dist-info/licenses/" in path:
                parts[path] = content.decode()
    return "\n\n".join(f"==== {name} ====\n\n{terms}" for name, terms in parts.items()).encode()

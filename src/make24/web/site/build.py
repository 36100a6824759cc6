"""Puts a site together.

A few files at its top keep their names. Every other is under `files/`, at an address that changes
whenever its content does, so that no cache can mix two versions.
"""

import json
import re
from base64 import b64encode
from hashlib import sha256
from html import escape
from pathlib import Path
from typing import NamedTuple

from make24.messages import LANGUAGES, speaking, text
from make24.web.site.archives import Files, compressed, files_in, fingerprint, zipped
from make24.web.site.bytecode import precompiled
from make24.web.site.icons import FELT, icon
from make24.web.site.licences import licences
from make24.web.site.packs import GAME, PYTHON, sorted_into_packs

_HERE = Path(__file__).parent
_BLANK = b"/* filled in by make24 site */ {}"
_ICON_SIZES = (192, 512)
_POLICY = (
    "default-src 'none'; script-src 'self'; style-src 'self'; img-src 'self'; connect-src 'self'; "
    "manifest-src 'self'; base-uri 'none'; form-action 'none'"
)
_HEAD = """
  <meta http-equiv="Content-Security-Policy" content="{policy}">
  <meta name="referrer" content="no-referrer">
  <meta name="theme-color" content="{colour}">
  <link rel="manifest" href="manifest.json">
  <link rel="apple-touch-icon" href="{folder}/icon-192.png">
  <script defer src="{folder}/from-disk.js"></script>"""
# These are asked for at once, and not one import after another.
_FIRST_SCRIPTS = r"(?!from-disk)(?:play/)?[\w-]+\.js"


class Site(NamedTuple):
    files: Files  # in the order to write them: none before what it names
    is_precompiled: bool


def build(packages: dict[str, Files]) -> Site:
    pyodide = packages["pyodide"]
    sources, late_modules = sorted_into_packs(packages)
    bytecode = precompiled(sources, pyodide)
    # Compressed here, since a host may not do it, and under an ending that every host knows.
    parts = {name: compressed(zipped(files)) for name, files in (bytecode or sources).items()}
    parts["wasm"] = compressed(pyodide["pyodide.asm.wasm"])
    engine = {f"{name}.bin": content for name, content in parts.items()}
    engine |= {"loader.js": pyodide["pyodide.mjs"], "runtime.js": pyodide["pyodide.asm.mjs"]}
    names = {Path(path).stem: _stamped(path, content) for path, content in engine.items()}
    contents = {
        "parts": {Path(p).stem: [f"../{_stamped(p, c)}", len(c)] for p, c in engine.items()},
        "lateModules": late_modules,
        "lock": {"info": json.loads(pyodide["pyodide-lock.json"])["info"], "packages": {}},
    }

    page = _page_files()
    scripts = [path for path in page if re.fullmatch(_FIRST_SCRIPTS, path)]
    page["worker.js"] = _filled("worker.js", contents)
    page |= {f"icon-{size}.png": icon(size) for size in _ICON_SIZES}
    html = page.pop("index.html").decode()
    version = fingerprint(zipped(page) + _index(html, "", scripts).encode())
    folder = f"files/{version}"

    files = {f"files/{_stamped(path, content)}": content for path, content in engine.items()}
    files |= {f"{folder}/{path}": content for path, content in page.items()}
    files["manifest.json"] = _manifest(folder)
    late = {f"files/{names[name]}" for name in sources.keys() - {PYTHON, GAME}}
    checksums = {path: _integrity(content) for path, content in files.items()}
    kept = {"folder": folder, "checksums": checksums, "late": sorted(late)}
    files |= {
        "LICENSES.txt": licences(packages),
        "index.html": _index(html, folder, scripts).encode(),
        "service-worker.js": _filled("service-worker.js", kept),
    }
    return Site(files, is_precompiled=bytecode is not None)


def _page_files() -> Files:
    """The server's page, with the site's transport laid over its own."""
    catalogues = files_in(_HERE.parents[1] / "messages", ".json")
    return {
        **files_in(_HERE.parent / "page"),
        **files_in(_HERE / "page"),
        **{f"messages/{name}": content for name, content in catalogues.items()},
    }


def _index(html: str, folder: str, scripts: list[str]) -> str:
    html = re.sub(r'\b(href|src)="(?!#)', rf'\1="{folder}/', html)
    charset = '<meta charset="utf-8">'
    html = html.replace(charset, charset + _HEAD.format(policy=_POLICY, colour=FELT, folder=folder))
    links = "".join(f'  <link rel="modulepreload" href="{folder}/{path}">\n' for path in scripts)
    notes = " ".join(map(_from_disk_note, LANGUAGES))
    note = f'<p id="from-disk" class="trouble" hidden>{escape(notes)}</p>\n'
    return html.replace("</head>", f"{links}</head>").replace("<main", f"{note}<main")


def _from_disk_note(language: str) -> str:
    with speaking(language):
        return text("site.from_disk")


def _manifest(folder: str) -> bytes:
    icons = [
        {
            "src": f"{folder}/icon-{size}.png",
            "sizes": f"{size}x{size}",
            "type": "image/png",
            "purpose": "any maskable",
        }
        for size in _ICON_SIZES
    ]
    manifest = {
        "name": "make24",
        "short_name": "make24",
        "start_url": "./",
        "scope": "./",
        "display": "standalone",
        "theme_color": FELT,
        "background_color": FELT,
        "icons": icons,
    }
    return json.dumps(manifest, indent=2).encode()


def _filled(script: str, data: object) -> bytes:
    return (_HERE / "scripts" / script).read_bytes().replace(_BLANK, json.dumps(data).encode())


def _stamped(path: str, content: bytes) -> str:
    return Path(path).with_stem(f"{Path(path).stem}-{fingerprint(content)}").name


def _integrity(content: bytes) -> str:
    return f"sha256-{b64encode(sha256(content).digest()).decode()}"

"""make24 site"""

from pathlib import Path

import click

MEGABYTE = 10**6


@click.command()
@click.argument("folder", type=click.Path(path_type=Path))
@click.option(
    "--from",
    "source",
    type=click.Path(exists=True, file_okay=False, path_type=Path),
    metavar="FOLDER",
    help="Take Pyodide and the wheels from here, and fetch nothing.",
)
def site(folder: Path, source: Path | None) -> None:
    """Write the page as static files, for any web host. It then plays offline.

    The first run fetches Pyodide with npm, and some wheels with pip.

    \b
    Examples:
      make24 site public
      python -m http.server --directory public    try it at http://localhost:8000/
    """
    from make24.cli.console import say, working
    from make24.messages import Message, text
    from make24.web.site.build import build
    from make24.web.site.downloads import downloaded, unpacked
    from make24.web.site.folder import write_site

    with working(Message("site.building")):
        built = build(unpacked(source or downloaded()))
        write_site(folder, built.files)
    if not built.is_precompiled:
        say(text("site.not_precompiled"))
    megabytes = round(sum(map(len, built.files.values())) / MEGABYTE)
    say(text("site.written", count=len(built.files), megabytes=megabytes, folder=folder))

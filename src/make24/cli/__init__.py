"""The `make24` command. This file needs no other package, so it can say which is missing."""

import gc
import sys

from make24.cli import resources
from make24.cli.console import BAD_INPUT, fail
from make24.messages import Message

# What to install for each module, after make24 was installed without its dependencies.
PACKAGES = {
    "PIL": "pillow",
    "arro3": "arro3-io",
    "click": "click",
    "fastapi": "fastapi",
    "matplotlib": "matplotlib",
    "mpmath": "mpmath",
    "numpy": "numpy",
    "platformdirs": "platformdirs",
    "psutil": "psutil",
    "pydantic": "fastapi",
    "python_calamine": "python-calamine",
    "reportlab": "reportlab",
    "starlette": "fastapi",
    "typing_extensions": "typing-extensions",
    "uvicorn": "uvicorn",
}


def main() -> None:
    for stream in (sys.stdout, sys.stderr):
        if hasattr(stream, "reconfigure"):
            stream.reconfigure(errors="backslashreplace")
    resources.prepare()
    try:
        from make24.cli.commands import cli

        gc.freeze()  # what is loaded by now lives to the end, and need not be searched for cycles
        cli(prog_name="make24")
    except ModuleNotFoundError as error:
        package = PACKAGES.get(str(error.name).partition(".")[0])
        if package is None:
            raise
        fail(Message("cli.missing_package", package=package), BAD_INPUT)
    except Exception as error:
        if shortage := resources.shortage_in(error):
            fail(shortage, BAD_INPUT)
        raise

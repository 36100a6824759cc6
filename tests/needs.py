"""Programs that some tests need. Without one they skip, but in CI they fail."""

import os
import shutil

import pytest


def lacking(reason):
    (pytest.fail if os.environ.get("MAKE24_EXPECT") else pytest.skip)(reason)


def program(setting, *names):
    path = os.environ.get(setting) or next(filter(None, map(shutil.which, names)), None)
    return path or lacking(f"no {names[0]} on PATH or in {setting}")

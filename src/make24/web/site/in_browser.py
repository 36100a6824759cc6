"""What a worker in the browser runs. It imports little, so that all else can load late."""

import json
import sys
from collections.abc import Callable
from io import BytesIO
from typing import Any
from zipfile import ZipFile

import make24
from make24.messages import speaking


class Wanted(BaseException):
    """A pack must be fetched first. It is no Exception, so that nothing on its way catches it."""

    def __init__(self, pack: str) -> None:
        self.pack = pack


class Worker:
    """Python cannot wait for a download. So the import of a module whose pack is not here yet ends
    the work, which has changed nothing, and the script asks again once it has added the pack.
    """

    def __init__(self, late_modules: str) -> None:
        self.late: dict[str, str] = json.loads(late_modules)
        sys.meta_path.insert(0, self)

    def find_spec(self, name: str, *_: object) -> None:
        if name in self.late:
            raise Wanted(self.late[name])

    def add(self, pack: str, content: Any) -> None:
        folder = f"/packs/{pack}"
        ZipFile(BytesIO(content.to_bytes())).extractall(folder)
        sys.path.append(folder)
        make24.__path__.append(f"{folder}/make24")
        self.late = {module: its for module, its in self.late.items() if its != pack}

    def answer(
        self, route: str, body: str, language: str, on_start: Callable[[str], None]
    ) -> tuple[int, str, bytes] | str:
        """The reply, or the name of the pack that it needs."""
        try:
            from make24.web.site.replies import answer

            with speaking(language):
                return answer(route, json.loads(body), on_start)
        except Wanted as wanted:
            return wanted.pack

"""A short run of the static site in Firefox, by WebDriver BiDi."""

import json
import re
import subprocess
import time
from itertools import count

import pytest
from file_host import FileHost
from needs import program
from posting import IS_KEPT, POST
from websockets.sync.client import connect

pytestmark = pytest.mark.site
PATIENCE = 120


class Tab:
    def __init__(self, socket):
        self.socket, self.numbers = socket, count()
        self.send("session.new", capabilities={})
        self.context = self.send("browsingContext.create", type="tab")["context"]

    def send(self, method, **params):
        self.socket.send(json.dumps({"id": next(self.numbers), "method": method, "params": params}))
        reply = json.loads(self.socket.recv(PATIENCE))
        assert reply["type"] == "success", reply
        return reply["result"]

    def go(self, address):
        self.send("browsingContext.navigate", context=self.context, url=address, wait="complete")

    def call(self, function, argument=None):
        call = f"({function})({json.dumps(argument)})"
        expression = f"(async () => JSON.stringify(await {call} ?? null))()"
        target = {"context": self.context}
        done = self.send("script.evaluate", expression=expression, target=target, awaitPromise=True)
        assert done["type"] == "success", done
        return json.loads(done["result"]["value"])

    def until(self, function):
        ends = time.monotonic() + PATIENCE
        while not self.call(function):
            assert time.monotonic() < ends, function
            time.sleep(0.1)


@pytest.fixture
def tab(tmp_path):
    firefox = program("MAKE24_FIREFOX", "firefox-esr", "firefox")
    command = [firefox, "--headless", "--profile", tmp_path, "--remote-debugging-port", "0"]
    log = tmp_path / "log"
    with log.open("w") as file, subprocess.Popen(command, stdout=file, stderr=file) as process:
        try:
            while not (address := re.search(r"ws://[\d.]+:\d+\n", log.read_text())):
                assert process.poll() is None, log.read_text()
                time.sleep(0.1)
            with connect(f"{address[0].strip()}/session", proxy=None, max_size=None) as socket:
                yield Tab(socket)
        finally:
            process.terminate()


def test_a_win_by_tapping_and_then_the_rest_offline(tab, site):
    with FileHost(site) as host:
        tab.go(f"{host.address}?cards=4+6&language=en")
        tab.until("() => document.querySelector('.felt:not(.empty)') !== null")
        for place in ("[data-slot='0']", "[data-op='*']", "[data-slot='1']"):
            tab.call("(place) => document.querySelector(place).click()", place)
        tab.until("() => document.querySelector('#verdict') !== null")
        score = tab.call("() => document.querySelector('#score').textContent")
        assert re.search("[1-9]", score)
        tab.until(IS_KEPT)
        host.is_down = True
        assert tab.call(POST, ["solve", {"numbers": "3 3 8 8"}])["solutions"] == ["8/(3-8/3)"]
        tab.go(f"{host.address}?language=en")
        tab.until(f"() => document.querySelector('#score')?.textContent === {json.dumps(score)}")
        assert tab.call(POST, ["study", {"unique": True}])["failing"] == ["1 6 7 8", "3 4 6 7"]
        assert bytes(tab.call(POST, ["worksheet", {"count": 1}])).startswith(b"%PDF")

"""The static site in Chromium. It needs Linux and the test extras: `python benchmarks/site.py`.

Chromium's own throttling of the processor does not reach a worker, where Python runs. So for the
slow column the whole browser is stopped for three of every four milliseconds, and a loop in a
worker shows how much that really slowed it.
"""

import gzip
import json
import multiprocessing
import os
import shutil
import signal
import subprocess
import sys
import time
from contextlib import contextmanager, nullcontext
from pathlib import Path
from statistics import median, quantiles
from tempfile import TemporaryDirectory

from playwright.sync_api import sync_playwright

import make24
from make24.web.work.player import PlayIn, play

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from file_host import FileHost
from page_play import cards
from posting import IS_KEPT

VISITS, ROUNDS, PAST_ROUNDS = 3, 15, 200
SLOWER, SLICE = 4, 0.001
PATIENCE = 60_000  # ms

# Notes when the table and its cards first show, and takes a move as soon as it can.
WATCH = """
window.times = {};
new MutationObserver(() => {
  const note = (name, at) => document.querySelector(at) && (times[name] ??= performance.now());
  note("table", ".felt");
  if (!times.cards && note("cards", ".felt:not(.empty)")) {
    for (const place of ["[data-slot='0']", "[data-op='+']", "[data-slot='1']"])
      document.querySelector(place).click();
  }
  note("move", "#rounds li");
}).observe(document, { childList: true, subtree: true, attributes: true });
"""
# From a press to the change on the table. With no `typed` step, it takes a hint.
PRESS = """(typed) => new Promise((done, fail) => {
  setTimeout(() => fail(new Error("the press changed nothing")), 30000);
  const watcher = new MutationObserver(() => {
    watcher.disconnect();
    done(performance.now() - start);
  });
  watcher.observe(document.querySelector(".felt"), { childList: true, subtree: true });
  const box = document.querySelector("#answer");
  box.value = typed;
  const start = performance.now();
  if (typed) box.form.requestSubmit();
  else document.querySelector("#hint").click();
})"""
LOOP = """() => {
  const start = performance.now();
  for (let turn = 0, sum = 0; turn < 2e8; turn++) globalThis.sum = sum = (sum + turn) % 1009;
  return performance.now() - start;
}"""


def hold_back(group):
    while True:
        os.killpg(group, signal.SIGCONT)
        time.sleep(SLICE)
        os.killpg(group, signal.SIGSTOP)
        time.sleep((SLOWER - 1) * SLICE)


@contextmanager
def slowed(browser):
    processes = browser.new_browser_cdp_session().send("SystemInfo.getProcessInfo")["processInfo"]
    group = os.getpgid(next(each["id"] for each in processes if each["type"] == "browser"))
    assert group != os.getpgrp()
    brake = multiprocessing.get_context("spawn").Process(target=hold_back, args=[group])
    brake.start()
    try:
        yield
    finally:
        brake.kill()
        brake.join()
        os.killpg(group, signal.SIGCONT)


def visit(context, address):
    page = context.new_page()
    page.set_default_timeout(PATIENCE)
    page.add_init_script(WATCH)
    page.goto(address)
    page.wait_for_selector("#rounds li", state="attached")
    return page, page.evaluate("times")


def starts(browser, host):
    """The medians of first visits, and of returns with no network."""
    runs = []
    for _ in range(VISITS):
        with browser.new_context(locale="en") as context:
            host.is_down = False
            page, first = visit(context, host.address)
            while not page.evaluate(IS_KEPT):
                time.sleep(0.2)
            page.click("#undo")
            page.wait_for_selector("#rounds li", state="detached")
            page.close()
            host.is_down = True
            _, again = visit(context, host.address)
            runs.append((first["table"], first["move"], again["cards"], again["move"]))
    host.is_down = False
    names = ["table on screen", "first move made", "returning: position", "returning: move made"]
    return dict(zip(names, map(median, zip(*runs, strict=True)), strict=True))


def seasoned_player():
    """One whose records are as long as they get, since they travel with every move."""
    player = None
    for kind in ["look", *["skip", "next"] * PAST_ROUNDS]:
        player = play(PlayIn(time.time(), player, {"kind": kind}))["player"]
    return json.dumps(player)


def presses(browser, host, player):
    with browser.new_context(locale="en", service_workers="block") as context:
        context.add_init_script(f"localStorage['make24.v2'] ??= {json.dumps(player)}")
        page = context.new_page()
        page.set_default_timeout(PATIENCE)
        page.goto(host.address)
        times = []
        for _ in range(ROUNDS):
            page.wait_for_selector("#hint:enabled")
            steps = make24.solve(cards(page)).rounds()
            for typed in ["", "", *steps]:
                if not typed:  # the button rests after each hint
                    page.wait_for_selector("#hint:enabled")
                times.append(page.evaluate(PRESS, typed))
            page.click("#next")
            page.wait_for_selector("#panel", state="hidden")
        loop = page.workers[0].evaluate(LOOP)
    return {
        "moves and hints: median": median(times),
        "moves and hints: 95%": quantiles(times, n=20)[-1],
        "a loop in the worker": loop,
    }


def sizes(browser, host, folder):
    with browser.new_context(service_workers="block") as context:
        host.asked.clear()
        visit(context, host.address)
    paths = [folder / (path.lstrip("/") or "index.html") for path in host.asked]
    contents = [path.read_bytes() for path in paths]
    return {
        "until the first move, from a host that compresses": sum(
            min(len(content), len(gzip.compress(content))) for content in contents
        ),
        "until the first move, from one that does not": sum(map(len, contents)),
        "the whole folder": sum(path.stat().st_size for path in folder.rglob("*.*")),
    }


def main():
    with TemporaryDirectory() as folder, FileHost(folder) as host, sync_playwright() as playwright:
        subprocess.run([sys.executable, "-m", "make24", "site", folder], check=True)
        path = os.environ.get("MAKE24_CHROMIUM") or shutil.which("chromium")
        browser, player = playwright.chromium.launch(executable_path=path), seasoned_player()
        for name, size in sizes(browser, host, Path(folder)).items():
            print(f"{name:50}{size / 1e6:8.2f} MB")
        for speed, brake in (("as it is", nullcontext()), ("slowed", slowed(browser))):
            with brake:
                times = starts(browser, host) | presses(browser, host, player)
            for name, milliseconds in times.items():
                print(f"{f'{speed}: {name}':50}{milliseconds:8.0f} ms", flush=True)


if __name__ == "__main__":
    main()

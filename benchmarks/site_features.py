"""Each feature through the static site's worker, in Chromium: `python benchmarks/site_features.py`.

A row ends after a few seconds, so it may send only the first of its requests. Each feature has a
new tab, and its first use includes starting Python and loading what that feature needs.
"""

import os
import random
import shutil
import subprocess
import sys
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import classroom
import features
from classroom import SCALES, Case, chosen, name_of, time_requests
from playwright.sync_api import sync_playwright
from run import heading, row, time_text

sys.path.append(str(Path(__file__).parents[1] / "tests"))
from file_host import FileHost


def rate(draw, scale):
    """The page asks for this once it shows the solutions."""
    some = features.hands(draw, 10 * scale, 5)
    return Case(f"{len(some)} hands of 5", [("rate", {"numbers": hand}) for hand in some])


FEATURES = [
    features.solve,
    features.all_solutions,
    features.closest,
    features.advanced,
    features.extras,
    rate,
    features.check,
    features.deal,
    features.reach,
    features.study,
    features.worksheet,
    *classroom.FEATURES,
]
ROW_SECONDS = 1.5

# The reply stays in the page, since handing it to Playwright may take longer than making it.
TIMED_POST = """async ([route, body]) => {
  const main = document.querySelector("script[type=module]").src;
  const { post, Refused } = await import(new URL("api.js", main));
  const start = performance.now();
  const refusal = await post(route, body).then(() => null, (error) => {
    if (error instanceof Refused) return error.message;
    throw error;
  });
  return [(performance.now() - start) / 1000, refusal];
}"""


def timed_post(page, route, body):
    as_the_page_asks = {"unrated": True} if route == "solve" else {}
    return page.evaluate(TIMED_POST, [route, body | as_the_page_asks])


def time_feature(feature, seed, send):
    first_use, _ = send(*feature(random.Random(seed), 1).requests[0])
    for scale in SCALES:
        case = feature(random.Random(f"{seed} {scale}"), scale)
        cells = time_requests(send, case.requests, ROW_SECONDS)
        row(name_of(feature), case.what, time_text(first_use) if scale == 1 else "", *cells)


def main():
    wanted, seed = chosen(FEATURES)
    with TemporaryDirectory() as folder, FileHost(folder) as host, sync_playwright() as playwright:
        subprocess.run([sys.executable, "-m", "make24", "site", folder], check=True)
        path = os.environ.get("MAKE24_CHROMIUM") or shutil.which("chromium")
        browser = playwright.chromium.launch(executable_path=path)
        heading("Feature", "Input", "First use", "Requests", "Median", "Slowest")
        for feature in wanted:
            with browser.new_context(locale="en", service_workers="block") as context:
                page = context.new_page()
                page.goto(f"{host.address}#class")  # a view that asks nothing of Python by itself
                time_feature(feature, seed, partial(timed_post, page))


if __name__ == "__main__":
    main()

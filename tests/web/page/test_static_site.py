"""What only the static site does: loading by need, stopping, working offline, and updating."""

import re
import shutil
from base64 import b64encode
from pathlib import Path

import pytest
from file_host import FileHost
from files.conftest import Folder
from page_play import enter
from playwright.sync_api import expect
from posting import IS_KEPT, post

from make24.web.site import build, packs
from make24.web.site.downloads import unpacked
from make24.web.site.folder import write_site

pytestmark = pytest.mark.site

# It fetches nothing, since a service worker that is kept busy is not replaced.
HAS_UPDATED = """async () => {
  const { installing, waiting } = await navigator.serviceWorker.ready;
  const cacheName = (await caches.keys()).at(-1);
  return !installing && !waiting && (await caches.match("./", { cacheName })) !== undefined;
}"""


@pytest.fixture
def host(site, tmp_path):
    shutil.copytree(site, tmp_path / "game")
    with FileHost(tmp_path) as host:
        yield host


@pytest.fixture
def context(browser):
    with browser.new_context(locale="en") as context:
        yield context


def opened(context, address):
    page = context.new_page()
    page.goto(address)
    expect(page.locator(".felt:not(.empty)")).to_be_visible()
    return page


def until(page, script):
    """Playwright's own waiting takes a promise for true, and needs what the page's policy bars."""
    for _ in range(600):
        if page.evaluate(script):
            return
        page.wait_for_timeout(100)
    pytest.fail(f"never true: {script}")


def win(page):
    enter(page, "8/(3-8/3)")
    expect(page.locator("#score")).to_contain_text("50")


def packs_asked_for(host):
    return {Path(path).name.split("-")[0] for path in host.asked if path.endswith(".bin")}


def test_it_loads_only_what_it_needs_and_plays_with_no_service_worker(context, host):
    context.add_init_script("delete Navigator.prototype.serviceWorker")  # as over plain http
    addresses = []
    context.on("request", lambda request: addresses.append(request.url))
    page = opened(context, f"{host.address}game/?cards=3+3+8+8")
    page.click("#hint")
    page.click("#skip")
    page.click("#next")
    page.click('[data-mode="daily"]')
    expect(page.locator("#open-days")).to_be_visible()
    assert packs_asked_for(host) == {"wasm", "python", "make24"}
    assert post(page, "solve", numbers="3 3 8 8")["solvable"]
    assert not packs_asked_for(host) & {"numpy", "reportlab", "mpmath"}
    assert all(address.startswith(f"{host.address}game/") for address in addresses)


def test_progress_rises_with_the_bytes(context, host):
    page = context.new_page()
    page.goto(f"{host.address}game/")
    shares = page.evaluate("""async () => {
      const api = await import(new URL("api.js", document.querySelector("[type=module]").src));
      const shares = [];
      api.onProgress((share) => shares.push(share));
      await api.post("play", { now: 0 });
      return shares;
    }""")
    assert (len(shares) > 3, shares, shares[-1]) == (True, sorted(shares), 1)


def test_a_long_search_holds_up_nothing_and_can_be_stopped(context, host):
    page = opened(context, f"{host.address}game/?cards=3+3+8+8")
    post(page, "daily")
    page.evaluate("""async () => {
      const { post } = await import(new URL("api.js", document.querySelector("[type=module]").src));
      window.search = new AbortController();
      const hand = { numbers: "101 103 107 109 113 127 131 137", target: 999999999989 };
      post("solve", hand, search).finally(() => { window.hasEnded = true }).catch(() => {});
    }""")
    win(page)
    assert not page.evaluate("window.hasEnded")
    with page.workers[1].expect_event("close", timeout=5000):  # the search itself takes 10 s
        page.evaluate("search.abort()")
    assert post(page, "solve", numbers="4 6")["solutions"] == ["6*4"]


def test_after_one_visit_everything_works_offline(context, host):
    page = opened(context, f"{host.address}game/")
    until(page, IS_KEPT)
    host.is_down = True
    assert post(page, "study", size=2)["hands"] == 45  # in the tab of the first visit too
    page.close()
    page = opened(context, f"{host.address}game/?cards=3+3+8+8")
    win(page)
    assert bytes(post(page, "worksheet", count=1)).startswith(b"%PDF")
    assert post(page, "check", numbers="2 2 2 2", target=2, ops="* ^^", answer="2^^2*2^^2")[
        "correct"
    ]
    errors = context.new_cdp_session(page).send("Page.getInstallabilityErrors")
    assert [e for e in errors["installabilityErrors"] if e["errorId"] != "in-incognito"] == []


def test_a_download_that_failed_is_tried_again(context, host):
    context.add_init_script("delete Navigator.prototype.serviceWorker")
    page = opened(context, f"{host.address}game/")
    host.is_down = True
    assert post(page, "daily").startswith("Lost")
    host.is_down = False
    assert post(page, "daily")["day"]


@pytest.fixture
def next_version(downloads, monkeypatch):
    """Its Python and its page each have a sentence changed."""

    def changed(files):
        return {
            path: content.replace(b"is not a number", b"is NEW").replace(b'"Skip"', b'"NEW"')
            for path, content in files.items()
        }

    own_files, page_files = packs._own_files(), build._page_files()
    monkeypatch.setattr(packs, "_own_files", lambda: changed(own_files))
    monkeypatch.setattr(build, "_page_files", lambda: changed(page_files))
    return build.build(unpacked(downloads)).files


def test_an_update_arrives_whole_and_mixes_with_nothing(context, host, tmp_path, next_version):
    folder, address = tmp_path / "game", f"{host.address}game/"
    shutil.copytree(folder, tmp_path / "other")
    other = opened(context, f"{host.address}other/")
    until(other, IS_KEPT)
    other.close()
    old = opened(context, f"{address}?cards=3+3+8+8")
    win(old)
    until(old, IS_KEPT)
    update = """async () => {
      const { installing } = await (await navigator.serviceWorker.ready).update();
      const hasEnded = () => !installing || ["activated", "redundant"].includes(installing.state);
      while (!hasEnded()) await new Promise((go) => setTimeout(go, 20));
    }"""

    shutil.rmtree(folder)  # as a host that keeps nothing of the old version does
    write_site(folder, next_version)
    half_copied = next(folder.glob("files/make24-*"))
    whole = half_copied.read_bytes()
    half_copied.write_bytes(whole[:1000])
    old.evaluate(update)
    new = opened(context, address)
    expect(new.locator("#skip")).to_have_text("Skip")

    half_copied.write_bytes(whole)
    new.reload()  # a visit is all that it takes
    until(new, HAS_UPDATED)
    new.reload()
    expect(new.locator("#skip")).to_have_text("NEW")
    expect(new.locator("#score")).to_contain_text("50")
    assert "is NEW" in post(new, "solve", numbers="z")

    host.is_down = True
    assert "is not a number" in post(old, "solve", numbers="z")  # from a worker that starts now
    assert post(old, "study", size=2)["hands"] == 45
    old.close()
    new.reload()
    until(new, "async () => (await caches.keys()).length === 2")
    assert "is not a number" in post(opened(context, f"{host.address}other/"), "solve", numbers="z")


def test_opened_from_a_disk_it_says_what_to_do(context, site):
    page = context.new_page()
    page.goto((site / "index.html").as_uri())
    expect(page.get_by_text("python -m http.server")).to_be_visible()


def test_what_is_too_large_for_a_browser_comes_with_its_command(context, static_address):
    page = context.new_page()
    page.goto(f"{static_address}#study?rules=countdown")
    expect(page.get_by_text("make24 study --rules countdown")).to_be_visible()


def test_a_teachers_workbook_is_read(context, static_address, tmp_path):
    book = tmp_path / Folder(tmp_path).workbook({"Week 1": [["numbers"], ["3 3 8 8"], ["1 2 3 4"]]})
    page = opened(context, static_address)
    read = post(page, "hands", name=book.name, content=b64encode(book.read_bytes()).decode())
    assert read["lines"] == ["3 3 8 8", "1 2 3 4"]


@pytest.mark.parametrize(
    ("pack", "view", "content"),
    [("python", "", None), ("make24", "", b"\x1f\x8b"), ("teaching", "#study", b"<p>No such page")],
)
def test_a_file_that_the_host_lacks_is_named(context, host, tmp_path, pack, view, content):
    context.add_init_script("delete Navigator.prototype.serviceWorker")
    file = next(tmp_path.glob(f"game/files/{pack}-*"))
    whole = file.read_bytes()
    if content:
        file.write_bytes(content)
    else:
        file.unlink()
    page = context.new_page()
    page.goto(f"{host.address}game/{view}")
    expect(page.get_by_text(f"files/{file.name} is missing or damaged")).to_be_visible()
    file.write_bytes(whole)
    assert post(page, "daily")["day"]


def test_the_wait_for_python_is_not_on_the_clock(context, host):
    context.add_init_script("delete Navigator.prototype.serviceWorker")
    held = []
    context.route("**/wasm-*.bin", lambda route: held.append(route))
    page = context.new_page()
    page.goto(f"{host.address}game/?cards=3+3+8+8")
    expect(page.get_by_text("Loading the game")).to_be_visible()
    page.evaluate("() => { const { now } = Date; Date.now = () => now() + 600_000 }")
    while not held:
        page.wait_for_timeout(50)
    held[0].continue_()
    expect(page.locator(".felt:not(.empty)")).to_be_visible()
    win(page)
    expect(page.locator("#panel")).to_contain_text(re.compile(r"(?<!\d)0:\d\d"))

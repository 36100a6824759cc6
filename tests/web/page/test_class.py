"""The Class view. The rules behind it are tested in tests/game/challenge and tests/web/rooms."""

import csv
import signal
from dataclasses import replace

import pytest
from page_audit import audit
from page_play import cards, enter, panel_says, says, tap, win
from playwright.sync_api import expect
from pupils import ANSWERS, THREE, result_link
from serving import Serving

OWN_COMPUTER = {"addresses": [], "own": "teacher.localhost"}  # a browser takes it for loopback
ODD_NAME = "=<b>李&雷</b>"


def begin(page, name):
    page.fill("#begin [name=name]", name)
    page.click("#begin button")


def confirm(page, selector):
    page.click(selector)
    page.click("#confirm")


def column(page, number):
    return page.locator(f"#results tbody tr > :nth-child({number})")


def test_a_lesson_by_link(page):
    page.goto("./#class")
    page.fill("[name=title]", "Monday")
    page.fill("[name=count]", "2")
    page.click("#by-link")
    expect(page.locator(".qr")).to_be_visible()
    expect(page.locator(".warning")).to_contain_text("Only this computer")
    audit(page)
    teacher = page.url

    page.goto(page.input_value(".link") + ".")  # with the end of a sentence
    begin(page, ODD_NAME)
    first = cards(page)
    page.click("#hint")
    expect(page.locator("#message")).not_to_contain_text("Tap a card")
    hint = page.inner_text("#message")
    page.reload()
    says(page, hint)
    win(page)
    page.click("#next")
    missed = cards(page)
    page.click("#skip")
    page.click("#next")
    expect(page.locator("#my-score")).to_contain_text("1/2")
    audit(page)

    page.click("#hand-over")
    begin(page, ODD_NAME.upper())
    expect(page.locator("#begin .status")).to_contain_text("already played")
    page.errors.clear()
    begin(page, "Bo")
    assert cards(page) == first
    win(page)
    panel_says(page, "You made it")
    confirm(page, "#finish")
    expect(page.locator(".link")).to_have_count(2)
    own, earlier = (box.input_value() for box in page.locator(".link").all())

    page.goto(own)
    expect(column(page, 1)).to_have_text(["Bo"])
    assert page.url == teacher
    page.fill("#pasted", f"Here!\n> {earlier[:60]}\n> {earlier[60:]}.\n{own}, {earlier[:-3]}")
    page.click("#add")
    expect(page.locator("#link-notes li")).to_have_class(["added", "repeated", "damaged"])
    page.reload()
    expect(column(page, 1)).to_have_text(["Bo", ODD_NAME])
    audit(page)
    page.get_by_role("button", name=ODD_NAME).click()
    expect(page.locator("dialog .steps .hint")).to_have_count(1)
    page.keyboard.press("Escape")
    with page.expect_download() as download:
        page.click("#csv")
    lines = download.value.path().read_text("utf-8").splitlines()
    assert [row[0] for row in csv.reader(lines)] == ["\ufeffName", "Bo", f"'{ODD_NAME}"]

    page.click("#again-worksheet")
    expect(page.locator("[name=hands]")).to_have_value(f"{' '.join(missed)} = 24")
    page.go_back()
    page.click("#again-challenge")
    expect(page.locator(".heading")).to_have_text("Monday, again1 puzzle")
    page.go_back()
    expect(column(page, 1)).to_have_count(2)
    confirm(page, "#delete")
    expect(page.locator("#challenges li")).to_have_count(1)
    assert not page.evaluate("Object.keys(localStorage).filter(key => key.includes('.result.'))")


@pytest.mark.server_only
def test_result_links_opened_in_tabs_meet_in_one_table(page):
    links = [f"./#{result_link(name, ANSWERS[0]).split('#')[1]}" for name in ("Al", "Bo", "Cy")]
    page.goto(links[0])
    expect(page.locator(".stage")).to_contain_text("result of Al, for a challenge that")
    page.fill("#open-link input", f"https://example.org/#class?play={THREE.token}")
    page.click("#open-link button")
    expect(column(page, 1)).to_have_text(["Al"])
    tabs = [page.context.new_page() for _ in links[1:]]
    for tab, link in zip(tabs, links[1:], strict=True):
        tab.goto(link, wait_until="commit")
    for tab in (page, *tabs):
        expect(column(tab, 1)).to_have_text(["Al", "Bo", "Cy"])
    confirm(page, "#delete")
    expect(tabs[0].locator("#set-challenge")).to_be_visible()


@pytest.mark.server_only
def test_two_tabs_are_one_pupil_whose_time_runs_out(page):
    link = f"./#class?play={replace(THREE, seconds=600).token}"
    page.clock.install()
    other = page.context.new_page()
    for tab in (page, other):
        tab.goto(link)
    begin(page, "Al")
    tap(other, 2, "+", 3)
    assert cards(page, 3) == ["1", "3", "12"]
    page.clock.fast_forward("10:01")
    for tab in (page, other):
        expect(tab.locator(".works")).to_contain_text("not finished · 0 points · 10:00")


@pytest.mark.server_only
def test_links_from_localhost_have_the_address_that_others_reach(page):
    found = {"addresses": ["127.0.0.2", "127.0.0.3"], "own": None}
    page.route("**/api/addresses", lambda route: route.fulfill(json=found))
    page.goto(f"./#class?challenge={THREE.token}")
    page.select_option("[name=address]", index=1)
    assert page.input_value(".link").startswith("http://127.0.0.3:")
    page.goto("./?cards=3+3+8+8")
    page.click("#open-share")
    assert page.input_value("#link").startswith("http://127.0.0.3:")


@pytest.mark.parametrize("home", ["127.0.0.1", "localhost"])
def test_a_result_with_the_network_address_finds_the_teachers_table(visit, server, home):
    page = visit(f"{server.replace('127.0.0.1', home)}/#class?challenge={THREE.token}")
    expect(page.locator("#results")).to_contain_text("No results yet")
    network = server.replace("127.0.0.1", OWN_COMPUTER["own"])
    page.route("**/api/addresses", lambda route: route.fulfill(json=OWN_COMPUTER))
    page.goto(f"{network}/#{result_link('Al', 'skip').split('#')[1]}", wait_until="commit")
    expect(column(page, 1)).to_have_text(["Al"])
    assert page.url.startswith(f"http://{home}:")


@pytest.mark.site
def test_the_static_site_says_that_it_has_no_races(browser, static_address):
    with browser.new_context(locale="en-GB") as context:
        page = context.new_page()
        page.goto(f"{static_address}#class?room=BCDFG")
        expect(page.locator(".stage")).to_contain_text("This site has no server")


@pytest.fixture
def visit(browser):
    """Opens a page in a browser of its own. It fails the test if a script throws."""
    contexts, errors = [], []

    def visit(address):
        contexts.append(browser.new_context(locale="en-GB"))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: errors.append(error))
        page.goto(address)
        return page

    yield visit
    for context in contexts:
        context.close()
    assert errors == []


def open_race(visit, address):
    host = visit(f"{address}#class?challenge={THREE.token}")
    host.click("#race")
    return host, host.inner_text("#room-code")


def join(page, code, name):
    page.fill("#join [name=code]", code)
    page.fill("#join [name=name]", name)
    page.click("#join button")
    return page


def board_shows(host, **points):
    expect(host.locator("#scoreboard .name")).to_have_text(list(points))
    expect(host.locator("#scoreboard .points")).to_have_text(list(map(str, points.values())))


def test_a_race_of_several_pages(visit, server):
    host, code = open_race(visit, f"{server}/")
    al = join(visit(f"{server}/#class?room={code}"), code, "Al")
    board_shows(host, Al=0)
    bo = join(visit(f"{server}/#class"), code.lower(), "al")
    expect(bo.locator(".stage")).to_contain_text("already in this race")
    join(bo, code.lower(), "Bo")
    expect(bo.locator(".stage")).to_contain_text("You are in, Bo!")
    audit(host)
    host.goto(f"{server}/#class")
    host.get_by_role("link", name=f"Back to race {code}").click()
    host.click("#start-race")
    assert cards(al) == cards(bo) == ["1", "3", "5", "7"]
    enter(bo, ANSWERS[0])
    board_shows(host, Bo=10, Al=0)

    late = join(visit(f"{server}/#class"), code, "Cy")
    tap(al, 2, "+", 3)
    cards(al, 3)
    al.reload()
    host.reload()
    assert cards(al, 3) == ["1", "3", "12"]
    assert cards(late) == ["1", "3", "5", "7"]
    host.get_by_role("button", name="Cy").click()
    host.click("#remove")
    expect(late.locator(".stage")).to_contain_text("no longer in this race")

    for answer in ANSWERS[1:]:
        bo.click("#next")
        cards(bo)
        enter(bo, answer)
    bo.click("#next")
    expect(bo.locator(".stage")).to_contain_text("Your result is in")
    board_shows(host, Bo=90, Al=0)
    audit(host)
    confirm(host, "#end-race")
    expect(column(host, 1)).to_have_text(["Bo", "Al"])
    expect(column(host, 2)).to_have_text(["90", "0"])
    expect(al.locator("#my-score")).to_contain_text("2/2 Place")


def test_a_race_goes_on_after_its_server_is_killed(visit, tmp_path):
    with Serving(tmp_path) as serving:
        host, code = open_race(visit, serving.address)
        al, bo = (join(visit(f"{serving.address}#class"), code, name) for name in ("Al", "Bo"))
        expect(host.locator("#player-count")).to_have_text("2 players")
        host.click("#start-race")
        cards(al), cards(bo)
        enter(al, ANSWERS[0])
        board_shows(host, Al=10, Bo=0)
        serving.stop(signal.SIGKILL)
        enter(bo, ANSWERS[0])
        expect(host.locator(".race")).to_contain_text("Nothing is lost")
        expect(bo.locator(".waiting")).to_contain_text("Your game is safe")
        serving.start()
        board_shows(host, Al=10, Bo=10)
        confirm(host, "#end-race")
        expect(column(host, 2)).to_have_text(["10", "10"])
        confirm(host, "#delete")
        expect(al.locator(".stage")).to_contain_text("no longer in this race")

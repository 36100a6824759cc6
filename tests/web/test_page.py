"""The page, in real Chromium."""

import os
import shutil

import pytest
from axe_playwright_python.sync_playwright import Axe
from playwright.sync_api import expect, sync_playwright

from make24 import Rules, solve

expect.set_options(timeout=30_000)


@pytest.fixture(scope="module")
def browser():
    names = ("chromium", "chromium-browser", "google-chrome")
    path = os.environ.get("MAKE24_CHROMIUM") or next(filter(None, map(shutil.which, names)), None)
    if path is None:
        stop = pytest.fail if os.environ.get("MAKE24_EXPECT") else pytest.skip
        stop("no Chromium on PATH or in MAKE24_CHROMIUM, so the page is not tested")
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path)


@pytest.fixture
def page(browser, server):
    with browser.new_context(base_url=server, permissions=["clipboard-write"]) as context:
        page = context.new_page()
        page.errors = []
        page.on("console", lambda note: note.type == "error" and page.errors.append(note.text))
        page.on("pageerror", lambda error: page.errors.append(error))
        yield page
        assert page.errors == []


def tap(page, first, op, second):
    rounds = page.locator("#rounds li")
    page.click(f'[data-slot="{first}"]')
    count = rounds.count()
    page.click(f'[data-op="{op}"]')
    page.click(f'[data-slot="{second}"]')
    expect(rounds).to_have_count(count + 1)


def says(page, words):
    expect(page.locator("#message")).to_contain_text(words)


def table(page):
    expect(page.locator(".card")).to_have_count(4)
    return [card.get_attribute("aria-label").split()[-1] for card in page.locator(".card").all()]


def enter(page, answer):
    page.fill("#answer", str(answer))
    page.press("#answer", "Enter")


def test_win_by_tapping(page):
    page.goto("/?cards=3+3+8+8")
    tap(page, 2, "/", 1)
    expect(page.locator(".card .fraction")).to_have_text("83")
    tap(page, 0, "-", 1)
    tap(page, 3, "/", 1)
    says(page, "Correct!")
    expect(page.locator("#left-score")).to_have_text("Streak 1")
    page.click("#next")
    assert solve(table(page))


def test_win_by_keyboard_alone(page):
    page.goto("/?cards=1+3+5+7")
    table(page)
    for rounds, keys in enumerate(
        [
            "ArrowRight ArrowRight Enter - ArrowLeft Enter",
            "ArrowRight Enter + ArrowRight Enter",
            "* ArrowLeft Enter",
        ],
        1,
    ):
        for key in keys.split():
            page.keyboard.press(key)
        expect(page.locator("#rounds li")).to_have_count(rounds)
    says(page, "Correct!")
    page.keyboard.press("Tab")
    page.keyboard.press("Enter")
    says(page, "Find another way")
    page.keyboard.type("(5+7)*(3-1)\n")
    says(page, "found already")
    enter(page, "(7-3)*(5+1)")
    says(page, "A new way")


def test_a_hint_from_a_dead_end(page):
    page.goto("/?cards=3+3+8+8")
    tap(page, 0, "+", 1)
    page.click("#hint")
    says(page, "dead end")
    page.click("#undo")
    page.click("#hint")
    says(page, "Can the others make")


def test_a_wrong_and_a_right_no_solution(page):
    page.goto("/?cards=5+5+5+5")
    table(page)
    page.click("#claim")
    says(page, "There is a way")
    page.click("#skip")
    expect(page.locator("#ways .way")).to_be_visible()
    page.goto("/?cards=1+1+1+1")
    table(page)
    page.click("#claim")
    says(page, "Correct")


def test_power_and_root(page):
    page.goto("/?cards=2+2+2+6&rules=advanced")
    tap(page, 3, "^^", 0)
    expect(page.locator(".card .root")).to_be_visible()
    tap(page, 0, "*", 1)
    tap(page, 1, "^", 2)
    says(page, "Correct!")


def test_a_win_that_is_too_hard_to_rate(page):
    page.goto("/?cards=7+8+9+11+12+13&target=5765056&rules=advanced")
    expect(page.locator(".card")).to_have_count(6)
    enter(page, "7^8+9*11+12*13")
    says(page, "Correct!")
    expect(page.locator("#review-title")).to_contain_text("there may be more")
    page.reload()
    expect(page.locator("#left-score")).to_have_text("Streak 1")
    page.click("#again")
    says(page, "Find another way")


def test_settings_a_reload_and_a_shared_link(page, browser):
    page.goto("/")
    page.click("#open-settings")
    page.fill("#settings [name=target]", "10")
    page.select_option("#settings [name=faces]", "ten")
    page.check("[name=power]")
    page.click("#settings .primary")
    expect(page.locator("#goal")).to_have_text("Make10")
    enter(page, solve(table(page), 10, Rules("+ - * / ^")))
    says(page, "Correct!")
    page.click("#next")
    cards = table(page)
    tap(page, 0, "+", 1)
    page.reload()
    expect(page.locator("#rounds li")).to_have_count(1)
    expect(page.locator("#left-score")).to_have_text("Streak 1")
    page.click("#open-settings")
    expect(page.locator("[name=power]")).to_be_checked()
    expect(page.locator("#records")).not_to_contain_text("none yet")
    page.click("#close-settings")
    page.click("#share")
    with browser.new_context() as elsewhere:
        friend = elsewhere.new_page()
        friend.goto(page.input_value("#link"))
        assert table(friend) == cards
        expect(friend.locator("#goal")).to_have_text("Make10")
        expect(friend.locator("[data-op]")).to_have_count(5)


def test_the_timed_run_and_the_daily_puzzle(page):
    page.clock.install()
    page.goto("/")
    page.click("[data-mode=timed]")
    page.click("#start")
    expect(page.locator(".clock")).to_be_visible()
    enter(page, solve(table(page)))
    says(page, "Correct! +")
    page.clock.fast_forward(121_000)
    expect(page.locator("#curtain-text")).to_contain_text("You solved 1 puzzle.")
    expect(page.locator("#right-score")).not_to_have_text("Best 0")
    page.click("[data-mode=daily]")
    expect(page.locator("#right-score")).to_contain_text("-")
    assert len(set(table(page))) == 4


@pytest.mark.parametrize(
    ("hand", "rules", "advice"),
    [
        ("1 1 2 5", "standard", "24, but power or root would do it."),
        ("3 3 8 8", "krypto", "24, but looser rules would do it."),
        ("1 1 1 1", "standard", "24. This is the closest:"),
    ],
)
def test_the_solve_view_says_what_would_help(page, hand, rules, advice):
    page.goto("/#solve")
    page.fill("#solve-form [name=numbers]", hand)
    page.select_option("#solve-form [name=rules]", rules)
    page.click("#solve-form button")
    expect(page.locator("#solve-status")).to_contain_text(f"These cards cannot make {advice}")


def test_the_solve_view(page):
    page.goto("/#solve")
    page.click("#solve-form button")
    expect(page.locator("#solve-ways .way")).to_have_count(11)
    page.click("#solve-ways summary >> nth=0")
    expect(page.locator("#solve-ways li >> visible=true")).to_have_count(3)
    page.fill("#check-form input", "2+4+8")
    page.click("#check-form button")
    expect(page.locator("#solve-status")).to_have_text("You still have to use 10.")


def test_the_study_view(page):
    page.goto("/#study")
    expect(page.locator("#failing li")).to_have_count(91)
    page.click('[data-target="2"]')
    expect(page.locator("#failing li")).to_have_text(["1 1 1 7", "1 1 1 8", "1 1 1 9"])


def test_the_worksheet_view(page):
    page.goto("/#worksheets")
    page.check("#sheet-form [name=fractions]")
    with page.expect_download() as download:
        page.click("#sheet-form button")
    assert download.value.path().read_bytes().startswith(b"%PDF")


def test_text_from_a_link_stays_text(page):
    page.goto("/?cards=<img/src=x>+2")
    expect(page.locator("#trouble")).to_contain_text("<img/src=x>")
    assert (page.locator("main img").count(), len(table(page))) == (0, 4)
    page.errors.clear()  # the browser notes the refusal


def test_a_lost_connection(page):
    page.goto("/?cards=3+3+8+8")
    table(page)
    page.context.set_offline(True)
    page.click("#hint")
    expect(page.locator("#trouble")).to_contain_text("connection to make24 is lost")
    page.context.set_offline(False)
    tap(page, 2, "/", 1)
    expect(page.locator("#trouble")).to_be_hidden()
    page.errors.clear()


@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1440)])
def test_nothing_serious_from_axe(page, scheme, width):
    def audit():
        found = Axe().run(page).response["violations"]
        assert [
            (rule["id"], rule["nodes"][0]["html"])
            for rule in found
            if rule["impact"] in ("serious", "critical")
        ] == []
        assert page.evaluate("document.documentElement.scrollWidth") <= width

    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("/?cards=K+3+8+8")
    tap(page, 2, "/", 1)
    audit()
    page.click("#skip")
    expect(page.locator("#next")).to_be_visible()
    audit()
    page.click("#open-settings")
    audit()
    page.click("#close-settings")
    page.click("nav >> text=Solve")
    page.click("#solve-form button")
    page.click("#solve-ways summary >> nth=0")
    audit()
    page.click("nav >> text=Study")
    expect(page.locator("#chart svg")).to_be_visible()
    audit()
    page.click("nav >> text=Worksheets")
    audit()

"""The Play and Records views. The rules behind them are tested in tests/game/player."""

import json
import time

import pytest
from page_audit import audit
from page_play import cards, enter, panel_says, says, tap, win
from playwright.sync_api import expect

from make24 import Rules, solve

HAND = "./?cards=3+3+8+8"


def stored(page):
    return json.loads(page.evaluate("localStorage['make24.v2']"))


def centre(page, selector):
    box = page.locator(selector).bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def enter_mode(page, mode):
    page.click(f"[data-mode={mode}]")
    expect(page.locator(f"[data-mode={mode}]")).to_have_attribute("aria-pressed", "true")


def test_a_round_from_a_link_to_its_win(page):
    page.goto(HAND)
    says(page, "Tap a card to begin")
    expect(page.locator("#rule")).to_have_text("expert Use every card once", ignore_case=True)
    for pressed in ("true", "false"):  # it is picked, and put down
        page.click('[data-slot="0"]')
        expect(page.locator('[data-slot="0"]')).to_have_attribute("aria-pressed", pressed)
    tap(page, 0, "*", 2)
    says(page, "you must use every card")
    expect(page.locator("#hint")).to_have_text("Hint −13 points")
    page.click("#hint")
    says(page, "dead end")
    page.reload()
    says(page, "dead end")
    page.click("#undo")
    for move in ((2, "/", 1), (0, "-", 1), (3, "/", 1)):
        tap(page, *move)
    for _ in range(2):
        panel_says(page, "+37")
        expect(page.locator("#panel .stars")).to_have_attribute("aria-label", "2 stars")
        expect(page.locator("#score")).to_have_text("37 Score")
        page.reload()
    page.click("#next")
    assert solve(cards(page))


def test_quick_keys_make_just_those_moves(page):
    page.goto("./?cards=1+3+5+7")
    cards(page)
    keys = "ArrowRight ArrowRight Enter - ArrowLeft Enter ArrowRight Enter + ArrowRight Enter"
    for key in f"{keys} * ArrowLeft Enter Enter".split():
        page.keyboard.press(key)
    expect(page.locator("#panel li .maths").last).to_have_attribute("aria-label", "12 × 2 = 24")
    page.click("#again")
    says(page, "Find another way")
    page.keyboard.type("(5+7)*(3-1)\n")
    says(page, "found already")
    enter(page, "(7-3)*(5+1)")
    panel_says(page, "A new way")


def test_words_are_typed_without_the_box(page):
    page.goto("./?cards=1+1+1+1")
    cards(page)
    page.keyboard.type("hint\n")
    says(page, "cannot make 24")
    page.keyboard.press("Escape")
    page.keyboard.type("no solution\n")
    panel_says(page, "Right: no solution!")


def test_a_wrong_answer_is_typed_over_and_a_double_tap_is_one_hint(page):
    page.clock.install()
    page.goto("./?cards=1+5+10+10")
    cards(page)
    page.keyboard.type("-1+5+10+10\n")
    says(page, "A minus sign needs")
    page.keyboard.type("no solution\n")
    says(page, "There is a way")
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    page.mouse.dblclick(*centre(page, "#hint"))
    says(page, "Can ")
    page.clock.resume()
    page.fill("#answer", "10+10+5-1")
    page.keyboard.press("Enter")
    panel_says(page, "You made it")
    assert stored(page)["records"]["history"][0][7] == 2  # the claim and one hint


@pytest.mark.server_only
def test_the_second_tap_on_next_presses_nothing_under_it(page):
    page.set_viewport_size({"width": 360, "height": 640})
    page.goto(HAND)
    win(page)
    expect(page.locator("#next")).to_be_enabled()
    (x, y), start = centre(page, "#next"), time.time()
    browser = page.context.new_cdp_session(page)

    def tap_after(seconds):
        """The tap says when it came, however slow the machine is."""
        tapped = {"x": x - 20, "y": y, "button": "left", "clickCount": 1}
        for kind in ("mousePressed", "mouseReleased"):
            stamped = {"type": kind, "timestamp": start + seconds}
            browser.send("Input.dispatchMouseEvent", tapped | stamped)

    tap_after(0)
    expect(page.locator("#panel")).to_be_hidden()
    tap_after(0.2)
    assert "Pick a card first" not in page.inner_text("#message")
    tap_after(1)
    says(page, "Pick a card first")


def test_a_run_shrugs_off_double_taps_and_keeps_its_result(page):
    page.clock.install()
    page.goto("./")
    enter_mode(page, "timed")
    page.click("#start")
    win(page)
    says(page, "Correct! +")
    expect(page.locator("#skip")).to_be_enabled()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    page.mouse.click(*centre(page, "#skip"))
    says(page, "One way is")
    page.mouse.click(*centre(page, "#skip"))
    page.clock.fast_forward(121_000)
    panel_says(page, "Time is up!")
    for _ in range(3):
        page.mouse.click(*centre(page, "#start"))
        page.clock.run_for(700)
    page.clock.resume()
    page.reload()
    panel_says(page, "1 Solved")
    assert [row[3] for row in stored(page)["records"]["history"]] == ["won", "skipped"]


def test_two_tabs_agree_and_score_once(page):
    page.goto(HAND)
    cards(page)
    other = page.context.new_page()
    other.goto("./")
    tap(other, 2, "/", 1)
    assert cards(page, 3) == ["3", "8/3", "8"]
    for tab in (page, other):
        tab.fill("#answer", "8/(3-8/3)")
    for tab in (page, other):
        tab.evaluate("document.querySelector('.typed').requestSubmit()")
    for tab in (page, other):
        panel_says(tab, "+50")
        expect(tab.locator("#score")).to_have_text("50 Score")


def test_a_link_does_not_return_and_my_round_is_kept(page):
    page.goto(HAND)
    win(page)
    enter_mode(page, "daily")
    tap(page, 0, "+", 1)
    mine = cards(page, 3)
    page.reload()
    assert cards(page, 3) == mine
    page.goto("./?cards=<img/src=x>+2&target=")
    expect(page.locator("#trouble")).to_contain_text("This link is cut off or damaged")
    page.goto("./?cards=<img/src=x>+2")
    expect(page.locator("#trouble")).to_contain_text("<img/src=x>")
    assert (cards(page, 3), page.locator("main img").count()) == (mine, 0)
    page.errors.clear()  # the browser notes each refusal


def test_settings_and_a_shared_link(page, browser):
    page.goto("./")
    cards(page)
    page.click("#open-settings")
    page.fill("#settings [name=target]", "1000000000")
    page.click("#settings .primary")
    expect(page.locator("#settings .status")).to_contain_text("No hand of these cards")
    page.errors.clear()
    page.fill("#settings [name=target]", "10")
    page.select_option("#settings [name=size]", "3")
    page.uncheck('#settings [value="/"]')
    page.check("#settings [name=tiles]")
    page.click("#settings .primary")
    dealt = cards(page, 3)
    assert solve(dealt, 10, Rules("+-*"))
    expect(page.locator(".cards.tiles")).to_be_visible()
    page.click("#open-share")
    with browser.new_context() as elsewhere:
        friend = elsewhere.new_page()
        friend.goto(page.input_value("#link"))
        assert cards(friend, 3) == dealt
        expect(friend.locator("#goal")).to_have_text("Make 10")
        expect(friend.locator("[data-op]")).to_have_count(3)


@pytest.mark.server_only
def test_share_and_settings_appear_with_the_first_puzzle(page):
    page.route("**/api/play", lambda _: None, times=1)
    with page.expect_request("**/api/play"):
        page.goto(HAND)
    icons = page.locator(".felt .icon:visible")
    assert icons.evaluate_all("all => all.map(icon => icon.id)") == ["open-help"]
    page.reload()
    expect(icons).to_have_count(3)


@pytest.mark.server_only
@pytest.mark.parametrize(
    ("meanwhile", "dialogs"), [("share()", 1), ("document.body.dataset.view = 'solve'", 0)]
)
def test_share_opens_once_and_only_over_the_game(page, meanwhile, dialogs):
    page.goto(HAND)
    cards(page)
    page.evaluate(f"""async () => {{
      const {{ openShare }} = await import("./play/dialogs.js");
      const share = () => openShare("Share", "cards=4+6");
      await Promise.all([share(), {meanwhile}]);
    }}""")
    expect(page.locator("dialog")).to_have_count(dialogs)


def test_power_and_root(page):
    page.goto("./?cards=2+2+2+6&rules=advanced")
    for move in ((3, "^^", 0), (0, "*", 1), (1, "^", 2)):
        tap(page, *move)
    panel_says(page, "Correct!")


def test_the_daily_its_result_and_the_records(page):
    page.goto("./?daily=2025-03-01")
    for number in (1, 2, 3):
        expect(page.locator("#rule")).to_contain_text(f"{number} of 3")
        missed = cards(page)
        if number < 3:
            win(page)
        else:
            page.click("#skip")
        page.click("#next")
    page.click("#share-day")
    title, *stars, link = page.input_value("#link").splitlines()
    assert title.startswith("make24 Daily 2025-03-01")
    assert ([line.count("⭐") for line in stars], link[-17:]) == ([3, 3, 0], "?daily=2025-03-01")
    page.keyboard.press("Escape")
    page.click("nav >> text=Records")
    expect(page.locator("#totals")).to_contain_text("2 Solved")
    audit(page)
    page.click("#missed a")
    assert cards(page) == missed
    page.go_back()
    expect(page.locator("#missed a")).to_be_visible()


def test_what_the_first_version_stored_opens(page):
    progress = {"moves": ["5*5"], "outcome": "playing", "found": [], "stage": 0, "helps": 0}
    old_round = {"puzzle": {"numbers": [5, 5, 5, 5]}, "progress": progress, "began": 0}
    old = json.dumps({"game": {"round": old_round}, "records": {"streak": 2}})
    page.add_init_script(f"localStorage['make24.v1'] ??= {json.dumps(old)}")
    page.goto("./")
    assert sorted(cards(page, 3)) == ["25", "5", "5"]
    expect(page.locator("#streak")).to_have_text("2 Streak")
    assert page.evaluate("localStorage['make24.v1']") == old


@pytest.mark.server_only
def test_a_damaged_store_is_put_aside_only_when_asked(page):
    page.add_init_script("localStorage['make24.v2'] ??= '{\"version\": 2, \"se'")
    page.goto("./")
    page.click("text=start afresh")
    cards(page)
    assert page.evaluate("localStorage['make24.damaged']") == '{"version": 2, "se'


@pytest.mark.server_only
def test_slow_replies_keep_each_tap_in_its_place(page):
    page.goto(HAND)
    cards(page)
    page.clock.install()
    page.clock.pause_at(page.evaluate("Date.now() / 1000") + 1)
    held = []
    page.route("**/api/play", lambda route: held.append(route))
    for move in ((2, "/", 1), (0, "-", 1), (3, "/", 1)):
        tap(page, *move)
    page.route("**/api/play", lambda route: route.continue_())
    held[0].continue_()
    panel_says(page, "+50")


@pytest.mark.server_only
@pytest.mark.parametrize("trouble", ["down", "busy", "stalled"])
def test_trouble_shows_and_the_game_recovers(page, trouble):
    is_troubled = True

    def answer(route):
        if not is_troubled:
            route.continue_()
        elif trouble == "down":
            route.abort()
        elif trouble == "busy":
            route.fulfill(status=429, json={"detail": "busy"})

    page.route("**/api/play", answer)
    page.goto(HAND)
    expect(page.locator(".waiting")).to_be_visible()
    is_troubled = False
    tap(page, 2, "/", 1)
    cards(page, 3)
    is_troubled = True
    page.reload()
    expect(page.locator("body.stalled")).to_be_visible()
    for _ in range(3):
        page.click("#skip")
    is_troubled = False
    expect(page.locator(".waiting")).to_be_hidden()
    page.click("#hint")
    says(page, "Keep the 8")
    page.errors.clear()


@pytest.mark.server_only
@pytest.mark.parametrize(
    ("width", "height", "text_size", "scheme", "language"),
    [
        (360, 640, 16, "light", "en"),
        (360, 640, 32, "dark", "en"),
        (640, 360, 32, "light", "zh"),
        (1440, 800, 16, "dark", "zh"),
    ],
)
def test_every_control_is_in_reach(page, width, height, text_size, scheme, language):
    def check():
        audit(page)
        assert page.evaluate("document.documentElement.scrollHeight") <= height
        for control in page.locator("#play-view :is(button, input):visible").all():
            box = control.bounding_box()
            assert min(box["x"], box["y"]) >= 0
            assert box["x"] + box["width"] <= width and box["y"] + box["height"] <= height
            assert min(box["width"], box["height"]) >= 32, control.evaluate("e => e.outerHTML")

    sizes = {"fontSizes": {"standard": text_size}}
    page.context.new_cdp_session(page).send("Page.setFontSizes", sizes)
    page.emulate_media(color_scheme=scheme, reduced_motion="reduce")
    page.set_viewport_size({"width": width, "height": height})
    page.goto(f"./?cards=100+25+7+8+9+10&target=653&rules=countdown&language={language}")
    cards(page, 6)
    enter(page, "25*(7+9+10)")
    expect(page.locator("#skip")).to_have_text({"en": "Keep 650", "zh": "保留 650"}[language])
    check()
    page.click("#skip")
    expect(page.locator("#next")).to_be_enabled()
    check()
    page.click("#open-settings")
    audit(page)

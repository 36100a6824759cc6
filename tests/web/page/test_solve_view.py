from urllib.parse import parse_qs, urlsplit

import pytest
from page_audit import audit
from playwright.sync_api import expect

SLOW = "./#solve?cards=7+8+9+11+13+17&target=987654321123&rules=advanced"
# How far each expression's leftmost and rightmost signs stand outside its box.
OVERHANG = """ways => ways.flatMap(way => [...way.querySelectorAll("mn, mtext")].map(sign => {
    const [inner, outer] = [sign, sign.closest(".fitted")].map(n => n.getBoundingClientRect());
    return Math.max(outer.left - inner.left, inner.right - outer.right);
}))"""


def solve(page, cards):
    page.fill("#solve-form [name=cards]", cards)
    page.press("#solve-form [name=cards]", "Enter")


def says(page, words):
    expect(page.locator("#solve-summary")).to_contain_text(words)


def test_solutions_a_check_and_the_address(page):
    page.goto("./#solve")
    solve(page, "2 4 8 10")
    says(page, "11 different solutions")
    expect(page.locator(".rating")).to_contain_text("Skill: Add")
    page.click(".way summary >> nth=0")
    expect(page.locator(".way li >> visible=true")).to_have_count(3)
    page.fill("#check-form input", "2+4+8")
    page.click("#check-form button")
    expect(page.locator("#verdict")).to_have_text("You still have to use 10.")
    expect(page.locator(".checker")).to_contain_text("to make 24 from 2 4 8 10")

    solve(page, "A A 2 5")
    says(page, "cannot make 24")
    expect(page.locator("#verdict")).to_be_empty()
    expect(page.locator(".closest .maths")).to_have_text("20")
    page.click("text=Solve it that way")
    expect(page.locator("#solve-form select >> nth=0")).to_have_value("advanced")
    expect(page.locator(".closest")).to_have_count(0)
    link = urlsplit(page.get_attribute("text=Play this hand", "href"))
    assert parse_qs(link.query) == {"cards": ["A A 2 5"], "target": ["24"], "ops": ["+ - * / ^ ^^"]}
    page.go_back()
    says(page, "cannot make 24")
    page.reload()
    expect(page.locator("#solve-result .tile")).to_have_text(["A", "A", "2", "5"])
    page.click("nav >> text=Records")
    expect(page.locator("#solve-view")).to_be_hidden()
    page.click("nav >> text=Solve")
    expect(page).to_have_url(page.url.partition("#")[0] + "#solve?cards=A+A+2+5")


def test_rules_more_solutions_and_a_bad_link(page):
    page.goto("./#solve?cards=K+Q+4&faces=ten&ops=%2B")
    says(page, "one solution")
    page.uncheck("[aria-label=Multiplication]")
    page.click("[aria-label=Addition]")
    expect(page.locator("[aria-label=Addition]")).to_be_checked()  # the last one stays

    page.goto("./#solve?cards=1+2&target=1/2&rules=countdown")
    page.click("text=Solve it that way")
    says(page, "one solution")

    page.goto("./#solve?cards=1+2+3+4+6")
    says(page, "12 solutions, and there may be more")
    page.click("text=Show more solutions")
    expect(page.locator(".way >> nth=12")).to_be_visible()
    drawn = page.locator(".way summary .maths").evaluate_all("all => all.map(n => n.ariaLabel)")
    assert len(set(drawn)) == len(drawn)

    page.goto("./#solve?cards=1+2&rules=chess")
    expect(page.locator("#solve-view .wrong")).to_contain_text("cannot be used for: rules")


@pytest.mark.server_only
def test_the_old_answer_goes_as_the_new_question_is_asked(page):
    page.goto("./#solve?cards=3+3+8+8")
    says(page, "one solution")
    page.fill("#solve-form [name=cards]", "1 1 1 1")
    left = page.evaluate("""() => {
      document.querySelector("#solve-form").requestSubmit();
      return document.querySelector("#solve-result").textContent;
    }""")
    assert left == ""
    says(page, "cannot make 24")
    page.go_back()
    says(page, "one solution")


def test_a_slow_search_is_stopped_or_overtaken(page):
    page.goto(SLOW)
    page.get_by_role("button", name="Stop").click()
    page.get_by_role("button", name="Try again").click()
    expect(page.get_by_role("button", name="Stop")).to_be_visible()
    solve(page, "1 1 1 1")
    expect(page.locator("#solve-result .tile")).to_have_text(["1"] * 4)
    expect(page.get_by_role("button", name="Stop")).to_be_hidden()


@pytest.mark.server_only
def test_a_later_question_abandons_the_earlier(page):
    page.route("**/api/solve", lambda _: None, times=1)
    with page.expect_request("**/api/solve") as earlier:
        page.goto("./#solve?cards=3+3+8+8")
    with page.expect_event("requestfailed") as failed:
        solve(page, "1 1 1 1")
    assert failed.value is earlier.value
    says(page, "cannot make 24")


@pytest.mark.server_only
def test_solutions_do_not_wait_for_the_rating(page):
    page.route("**/api/rate", lambda _: None, times=1)
    page.goto("./#solve?cards=3+3+8+8")
    says(page, "one solution")
    expect(page.locator(".rated")).to_contain_text("Finding its level")
    page.click("nav >> text=Records")
    expect(page.locator("#solve-view")).to_be_hidden()
    page.click("nav >> text=Solve")
    expect(page.locator(".rating")).to_contain_text("Skill: Fractions")


@pytest.mark.server_only
def test_the_hand_is_kept_on_a_return_from_a_view_that_is_still_loading(page):
    page.route("**/records/view.js*", lambda _: None)
    page.goto("./#solve?cards=3+3+8+8")
    says(page, "one solution")
    with page.expect_request("**/records/view.js*"):
        page.click("nav >> text=Records")
    page.click("nav >> text=Solve")
    expect(page).to_have_url(page.url.partition("#")[0] + "#solve?cards=3+3+8+8")
    says(page, "one solution")


@pytest.mark.server_only
def test_expressions_are_whole_and_clear(page):
    page.set_viewport_size({"width": 320, "height": 640})
    for query in (
        "100+25+7+8+9+10&target=653&rules=countdown",
        "123456789012+123456789013+123456789014+123456789015&target=1",
    ):
        page.goto(f"./#solve?cards={query}")
        expect(page.locator("#solve-result .tile >> nth=0")).to_have_text(query.partition("+")[0])
        page.click(".way summary >> nth=0")
        assert max(page.locator(".way").evaluate_all(OVERHANG)) <= 1
    page.goto("./#solve?cards=9+1+2&target=3&ops=/+^")
    expect(page.locator(".way summary msup > :last-child")).to_have_text(["1/2"])


@pytest.mark.server_only
@pytest.mark.parametrize(("scheme", "width"), [("light", 360), ("dark", 1440)])
def test_solve_passes_the_audit(page, scheme, width):
    page.emulate_media(color_scheme=scheme)
    page.set_viewport_size({"width": width, "height": 800})
    page.goto("./#solve?cards=3+3+8+8&whole=true")
    says(page, "cannot make 24")
    audit(page)

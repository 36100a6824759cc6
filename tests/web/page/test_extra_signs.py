"""Factorial, square root and the other extras on the page."""

from page_play import cards, panel_says, says, tap
from playwright.sync_api import expect


def test_a_sign_for_one_card_acts_on_the_picked_card_or_the_last_result(page):
    page.goto("./?cards=1+9&ops=%2B+!+sqrt")
    assert cards(page, 2) == ["1", "9"]
    page.click('[data-op="sqrt"]')
    says(page, "card")
    page.click('[data-slot="1"]')
    page.click('[data-op="sqrt"]')
    expect(page.locator(".rounds .maths").first).to_have_attribute("aria-label", "√9 = 3")
    tap(page, 0, "+", 1)
    assert cards(page, 1) == ["4"]
    page.reload()
    cards(page, 1)
    page.click('[data-op="!"]')
    panel_says(page, "+")


def test_solve_takes_the_extras_and_an_order_from_its_address(page):
    page.goto("./#solve?cards=4+4+4&target=2&ops=%2B+/+sqrt+join+point&ordered=true")
    expect(page.get_by_label("Keep the order")).to_be_checked()
    expect(page.locator(".way .maths").first).to_have_attribute("aria-label", "(4+4)/4")
    expect(page.locator(".way .root").first).to_be_attached()
    page.goto("./#solve?cards=4+4+4+4&target=31&rules=fours")
    expect(page.get_by_label("Decimal point")).to_be_checked()
    expect(page.locator(".way .maths").first).to_contain_text("!")

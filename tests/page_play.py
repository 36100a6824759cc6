"""Playing on the page, as a person does."""

import re

from playwright.sync_api import expect

from make24 import solve


def tap(page, first, op, second):
    for target in (f'[data-slot="{first}"]', f'[data-op="{op}"]', f'[data-slot="{second}"]'):
        page.click(target)


def enter(page, answer):
    page.fill("#answer", str(answer))
    page.press("#answer", "Enter")


def cards(page, count=4):
    """The value of each card, once there are so many."""
    shown = page.locator(".card:visible")
    expect(shown).to_have_count(count)
    return [re.findall(r"[\d/]+", card.get_attribute("aria-label"))[-1] for card in shown.all()]


def win(page):
    enter(page, solve(cards(page)))


def says(page, words):
    expect(page.locator("#message")).to_contain_text(words)


def panel_says(page, words):
    expect(page.locator("#panel")).to_contain_text(words)

"""The projector, by clicker, keys and fingers."""

import pytest
from page_audit import audit
from playwright.sync_api import expect

from make24.game.challenge.challenge import Challenge, Task
from make24.game.links import read_link

SETTLE = 450  # ms; a press any sooner is taken for a bounce


def open_show(page, *hands, duel=False):
    tasks = tuple(Task(read_link(f"cards={hand}"), None, None) for hand in hands)
    page.goto(f"./#projector?challenge={Challenge(tasks).token}")
    if duel:
        page.get_by_label("Play as").select_option("duel")
        page.get_by_label("On the left").fill("<i>Ann</i>")
    page.locator(".setup button").click()
    expect(page.locator(".number")).to_contain_text("Puzzle 1")


def click(page, key="PageDown"):
    page.wait_for_timeout(SETTLE)
    page.keyboard.press(key)


def test_a_clicker_walks_a_lesson(page):
    open_show(page, "3+3+8+8", "1+1+1+1")
    page.wait_for_timeout(SETTLE)
    for _ in range(3):  # the key is held
        page.keyboard.down("PageDown")
        page.wait_for_timeout(SETTLE)
    page.keyboard.up("PageDown")
    expect(page.locator(".hint")).to_have_count(1)
    audit(page)
    page.keyboard.press(".")
    expect(page.locator(".blank")).to_be_visible()
    page.keyboard.press("Escape")
    expect(page.locator(".blank")).to_be_hidden()
    page.keyboard.press("F5")
    page.wait_for_function("() => document.fullscreenElement")
    click(page, "s")
    expect(page.locator(".card:visible")).to_have_count(3)
    page.reload()
    expect(page.locator(".steps li")).to_have_count(1)
    click(page, "PageUp")
    expect(page.locator(".hint")).to_have_count(1)
    click(page, "n")
    expect(page.locator(".number")).to_have_text("Puzzle 2 of 2")
    click(page, "s")
    expect(page.locator(".headline")).to_contain_text("No solution")


def test_a_duel(page):
    open_show(page, "1+2+3+4", "1+1+1+1", duel=True)
    headline, touch = page.locator(".headline"), page.context.new_cdp_session(page)
    boxes = [node.bounding_box() for node in page.locator(".buzzer").all()]
    fingers = [{"x": box["x"] + 20, "y": box["y"] + 90, "id": n} for n, box in enumerate(boxes)]
    touch.send("Input.dispatchTouchEvent", {"type": "touchStart", "touchPoints": fingers})
    touch.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})
    expect(headline).to_have_text("<i>Ann</i>: show your answer!")
    audit(page)
    page.keyboard.down("p")
    page.keyboard.type("1+2+3+4\n")
    expect(headline).to_contain_text("passes to Blue")
    page.keyboard.down("p")  # it is still held
    page.keyboard.type("no solution\n", delay=60)  # typed too late, and so no N, S or Enter
    expect(headline).to_contain_text("passes to Blue")
    page.keyboard.up("p")
    page.keyboard.press("p")
    expect(headline).to_contain_text("Blue: show")
    for first in range(3):
        for target in (f'slot="{first}"', 'op="*"', f'slot="{first + 1}"'):
            page.click(f"[data-{target}]")
    expect(page.locator(".score")).to_have_text(["0", "1"])
    page.reload()
    expect(headline).to_have_text("Right! A point to Blue.")
    click(page, "n")
    expect(page.locator(".number")).to_have_text("Puzzle 2 of 2")
    page.keyboard.press("p")
    page.get_by_role("button", name="No solution").click()
    expect(page.locator(".score")).to_have_text(["0", "2"])
    page.get_by_role("button", name="Settings").click()
    page.get_by_label("On the right").fill("Bo")
    page.keyboard.press("Enter")
    expect(page.locator("dialog")).to_have_count(0)
    click(page, "Space")
    expect(headline).to_have_text("The winner is Bo!")


def test_a_quick_start_survives_back(page):
    page.goto("./#projector")
    page.get_by_text("Choose the kind of puzzle").click()
    audit(page)
    page.fill("[name=target]", "10")
    page.get_by_label("Number of puzzles").fill("3")
    page.keyboard.press("PageDown")
    expect(page.locator(".top h2")).to_have_text("Make 10")
    click(page, "n")
    expect(page.locator(".number")).to_have_text("Puzzle 2 of 3")
    page.go_back()
    expect(page.get_by_label("Number of puzzles")).to_have_value("3")
    page.go_forward()
    expect(page.locator(".number")).to_have_text("Puzzle 2 of 3")


def test_a_quick_start_from_class_shows_why_it_cannot_deal(page):
    page.goto("./#class")
    page.get_by_role("link", name="Start with new puzzles").click()
    page.get_by_text("Choose the kind of puzzle").click()
    page.fill(".setup [name=cards]", "6")
    page.keyboard.press("Enter")
    expect(page.locator(".setup .status")).to_contain_text("asked for 10")
    expect(page.locator(".setup .status")).to_be_in_viewport(ratio=0.9)
    page.errors.clear()


@pytest.mark.server_only
def test_an_answer_that_a_reload_cuts_off_counts_once(page):
    open_show(page, "4+6", duel=True)
    page.keyboard.press("q")
    expect(page.locator(".headline")).to_contain_text("show your answer")
    held = []
    page.route("**/api/projector", lambda route: held.append(route), times=1)
    with page.expect_request("**/api/projector"):
        page.keyboard.type("4*6\n")
    for _ in range(2):
        page.reload()
        expect(page.locator(".score")).to_have_text(["1", "0"])

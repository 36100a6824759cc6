"""What every view of the page is held to."""

from axe_playwright_python.sync_playwright import Axe


def audit(page):
    """Nothing serious from axe, and nothing wider than the screen."""
    found = Axe().run(page).response["violations"]
    serious = [rule for rule in found if rule["impact"] in ("serious", "critical")]
    problems = [(rule["id"], rule["nodes"][0]["html"]) for rule in serious]
    assert problems == [], problems
    assert page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]

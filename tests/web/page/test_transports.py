"""What `api.js` gives, wherever Python runs."""

import json
from io import BytesIO

import httpx
import pytest
from posting import post
from pypdf import PdfReader

SEEDED = [
    ("deal", {"seed": 7}),
    ("deal", {"seed": "五年级", "level": "expert", "faces": "rank"}),
    ("deal", {"seed": 7, "level": "hard", "target": 36}),
    ("deal", {"seed": 7, "skill": "brackets", "size": 5}),
    ("deal", {"seed": 7, "rules": "countdown"}),
    ("deal", {"seed": 7, "rules": "krypto", "unsolvable": 1}),
    ("deal", {"seed": 7, "rules": "advanced", "skill": "advanced"}),
    *(("daily", {"day": f"2027-0{n}-11", "number": n % 3 + 1}) for n in range(1, 10)),
    ("play", {"now": 1.8e9, "action": {"kind": "link", "link": "?cards=K+5+5+6"}}),
    ("play", {"now": 1.8e9, "action": {"kind": "enter", "mode": "daily"}}),
    ("play", {"now": 1.8e9}),
    ("solve", {"numbers": "3 3 8 8"}),
    ("solve", {"numbers": "2 3 5", "target": "22/7", "rules": "advanced", "closest": True}),
    ("check", {"numbers": "2 3 999999999989", "target": 999999999990, "answer": "no solution"}),
    ("check", {"numbers": "2 2 2 2", "target": 2, "ops": "* ^^", "answer": "2^^2*2^^2"}),
    ("study", {"unique": True}),
]


@pytest.mark.site
def test_the_browser_gives_what_the_server_and_the_command_do(browser, static_address, server, run):
    with browser.new_context(locale="en") as context:
        page = context.new_page()
        page.goto(static_address)
        for route, body in SEEDED:
            served = httpx.post(f"{server}/api/{route}", json=body, timeout=60, trust_env=False)
            assert served.status_code == 200
            assert post(page, route, **body) == served.json(), body
        dealt = post(page, "deal", seed=7, level="hard", target=36)["puzzle"]["numbers"]
    printed = run("deal", "--seed", 7, "--level", "hard", "--target", 36, "--json").stdout
    assert json.loads(printed)["numbers"] == dealt


def test_refusals_and_a_pdf_in_the_pages_language(page):
    page.goto("./?language=zh")
    assert post(page, "solve", numbers="3 z").startswith("Refused: “z”既不是")
    assert post(page, "solve", numbers="3 8", limit=0).startswith("Refused: Limit")
    text = PdfReader(BytesIO(bytes(post(page, "worksheet", title="Ωmega")))).pages[0].extract_text()
    assert ("Ωmega" in text, "姓名" in text) == (True, True)
    page.errors.clear()  # the server's refusals are logged

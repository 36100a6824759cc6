"""Each request is answered in its own language."""

import re
from concurrent.futures import ThreadPoolExecutor
from io import BytesIO

import httpx
import pytest
from pypdf import PdfReader

CHINESE = "zh-CN,zh;q=0.9,en;q=0.8"


def post(server, path, language, **body):
    headers = {"accept-language": language} if language else {}
    address = f"{server}/api/{path}"
    return httpx.post(address, json=body, headers=headers, timeout=60, trust_env=False)


def test_requests_that_share_workers_keep_their_languages(server):
    def said(language):
        return post(server, "check", language, numbers="1 3 5 7", answer="(7+5)*3").json()

    with ThreadPoolExecutor(4) as clients:
        replies = list(clients.map(said, [CHINESE, None, "fr"] * 4))
    wanted = ["还有 1 没有用。", "You still have to use 1.", "You still have to use 1."]
    assert [reply["message"] for reply in replies] == wanted * 4


def test_data_stays_in_english_codes(server):
    reply = post(server, "solve", CHINESE, numbers="3 3 8 8")
    difficulty = reply.json()["difficulty"]
    assert (difficulty["level"], difficulty["why"]) == ("expert", "要用到分数")
    assert "Accept-Language" in reply.headers["vary"]
    hint = post(server, "solve", CHINESE, numbers="1 1 2 5").json()["hint"]
    assert hint == "改用进阶规则就有解"


@pytest.mark.parametrize(
    ("path", "body", "cause"),
    [
        ("solve", {"numbers": "3 z"}, "既不是数"),
        ("deal", {"skill": "add", "target": 99}, "没有“加法”题"),  # raised in a worker
        ("solve", {"numbers": "1" * 40_000}, "字节"),
        ("solve", {"numbers": "3 8", "limit": 0}, "limit：不能小于 1"),
        ("worksheet", {"count": 2.5}, "题数必须是 1 到 60 的整数"),
    ],
)
def test_refusals_are_in_the_language_too(server, path, body, cause):
    assert cause in post(server, path, CHINESE, **body).json()["detail"]


def test_a_worksheet_is_printed_in_it(server):
    pdf = post(server, "worksheet", CHINESE, count=2, seed=1).content
    words = "".join(page.extract_text() for page in PdfReader(BytesIO(pdf)).pages)
    assert "参考答案" in words and set(re.findall("[a-z]+", words)) == {"make"}

"""Words are dropped only where they cannot change an answer, and a claim must be plain."""

import pytest

from make24 import check, grade

HAND, RIGHT, WRONG = [2, 4, 6, 9], "(9-6)*4*2", "9+6+4+2"
UNSOLVABLE = [1, 1, 1, 3]
FRAMES = ["{}", "<answer>{}</answer>", "Let me see.\n\nAnswer: {}", "<think>Hm.</think>\n{}"]


def verdicts(text, hand):
    return [check(text, hand), *(grade(frame.format(text), hand) for frame in FRAMES)]


@pytest.mark.parametrize(
    "words",
    [
        "One valid expression that reaches the target would be {}.",
        "The expression using 2, 4, 6 and 9 is {}",
        "A way to make 24 is {}",
        "Here's what I came up with for 24: {}",
        "Without using any number twice: {}",
        "That first try was wrong, but here is another: {}",
        "It looks impossible, but {} = 24",
        "Therefore, **{} = 24**.",
        "result = {}",
        "答案是{}。",
        "“{}”",
        "{} equals 24.",
        "{} gives us 24",
        "{}, which is equal to 24",
        "{} = 24 ✅🎉",
        "{} = 24 (correct)",
        "{} = 24 — done!",
        "{} = 24, and no number is used twice.",
        "{} = 24 (subtract 6 from 9, then multiply by 4 and by 2)",
        "{} works",
        "{} is the answer",
        "La respuesta es {} = 24",
        "{} = 24。没错。",
        "{} = 24. This is not the only solution.",
        "{} = 24. Correct me if I'm wrong!",
        "{} = 24. There is no solution without brackets.",
        "{} = 24, so the answer is 24.",
    ],
)
def test_harmless_words(words):
    for verdict in verdicts(words.format(RIGHT), HAND):
        assert verdict, verdict.message
    assert {verdict.reason for verdict in verdicts(words.format(WRONG), HAND)} == {"wrong_value"}


@pytest.mark.parametrize(
    "words",
    [
        "twice {}",
        "a third of {}",
        "the square root of {}",
        "negative {}",
        "minus {}",
        "one more than {}",
        "Half of this: {}",
        "divide 48 by {}",
        "floor({})",
        "anything but {}",
        "It can't be {}",
        "I don't think it is {}",
        "This one is wrong: {}",
        "not ({} = 24)",
        "half of {} = 24",
        "不是{}",
        "{} squared",
        "{} is too big",
        "{} is off by one",
        "{} (too low)",
        "{}, doesnt work",
        "{}, then x2",
        "{}, and then i halfed it",
        "{}, 25",
        "{}，再加1",
        "{} = 24. However, this breaks the rules.",
        "{}, halved",
        "{} (doubled)",
        "{} plus one",
        "{}, then add one",
        "{}, + 1",
        "{} = 24 and a half",
        "{} = 24 million",
        "{} is wrong",
        "{} is not 24",
        "{} does not equal 24",
        "{} doesn't work",
        "{} = 24 ❌",
        "{} = 24 (not valid)",
        "Is it {}? No.",
        "{} = 24. No wait, that's wrong.",
        "{} makes 25",
        "{} = 24, so the answer is 25.",
        "{} or 9+6+4+2",
        "{} or maybe there is no solution",
        "no solution, or {}",
        "~~{}~~",
    ],
)
def test_words_that_change_it(words):
    assert not any(verdicts(words.format(RIGHT), HAND))


@pytest.mark.parametrize(
    "claim",
    [
        "N/A",
        "None.",
        "cant be done",
        "there isn't one",
        '{"solvable": false, "expression": null}',
        "Impossible!",
        "NO_SOLUTION",
        "**No solution exists.**",
        "No solution is possible.",
        "Sorry, it is not possible to obtain 24 from these numbers.",
        "It's mathematically impossible to reach 24.",
        "This puzzle is unsolvable.",
        "There isn't a way to make 24.",
        "There is no way to combine 1, 1, 1 and 3 to make 24.",
        "These cards cannot make 24.",
        "24 cannot be reached with +, -, * or /.",
        "(1 1 1 3) doesn't have a solution",
        "I could not find one, so there is no solution.",
        "No solution, even if fractions are allowed.",
        "No solution: the largest value is (1+1+1)*3 = 9.",
        "No solution. The best is (1+1+1)*3 = 9, which is too small.",
        "The most is (1+1+1)*3 = 9 < 24, so it is impossible.",
        "这道题无解。",
    ],
)
def test_plain_claims(claim):
    for verdict in verdicts(claim, UNSOLVABLE):
        assert verdict, verdict.message
    assert {verdict.reason for verdict in verdicts(claim, HAND)} == {"solvable"}


@pytest.mark.parametrize(
    "words",
    [
        "If it is impossible, write none.",
        "Say 'no solution' when there is none.",
        "Otherwise, answer: no solution",
        "Some puzzles have no solution.",
        "Is there no solution?",
        "Maybe there is no solution.",
        "Either there is no solution or I missed it.",
        "I don't think it is impossible.",
        "It is never unsolvable.",
        "It would be wrong to say there is no solution.",
        "No solution yet.",
        "You said there is no solution, but I disagree.",
        "Case 1: no solution. Now for case 2, we",
        "No solution with addition alone.",
        "There is no solution to climate change.",
        "It seems impossible. Wait, let me try again.",
        "No solution? There must be a way.",
        "I can't make 24.",
        "I cannot find a solution.",
        "It is impossible to tell.",
        "There is no way for me to make 24.",
        "Dividing by zero is impossible.",
        "No expression may use a card twice.",
        "There is no way to make 25.",
        "There is no other solution.",
        "No solution, or (1+1+1)*3",
        "(1+1+1)*3 = 24; no solution",
        "No solution, but 8*3 = 24",
        "No solution: the most is (1+1+1)*3 = 10",
    ],
)
def test_what_is_no_claim(words):
    assert not any(verdicts(words, UNSOLVABLE))


@pytest.mark.parametrize(
    "reply",
    [
        "If there is none, write <answer>no solution</answer>.",
        r"If it cannot be done, put \boxed{none}.",
        "Answer: (1+1+1)*3 = 24\nNo solution.",
        "Answer: no solution\n(1+1+1)*3 = 24",
        "<think>There is no solution.</think>",
        "<think>There is no solution.",
    ],
)
def test_a_claim_must_be_the_final_answer(reply):
    assert not grade(reply, UNSOLVABLE)

"""The source and the catalogue agree, and no sentence is left in the logic."""

import ast
import pickle
import re
from pathlib import Path

import pytest

import make24
from make24.game.levels import LEVELS
from make24.game.skills import SKILLS
from make24.messages import FORMATS, LANGUAGES, Message, catalogue, speaking, text

SOURCES = {
    path: ast.parse(path.read_text("utf-8")) for path in Path(make24.__file__).parent.rglob("*.py")
}
NODES = [node for tree in SOURCES.values() for node in ast.walk(tree)]
PLACE = r"\{\{(\w+)(?:, (\w+))?\}\}"


def by_code(language):
    """Each code's plural forms."""
    forms = {}
    for key, sentence in catalogue(language).items():
        forms.setdefault(re.sub("_(zero|one|two|few|many|other)$", "", key), []).append(sentence)
    return forms


def places(forms):
    return set(re.findall(PLACE, "".join(forms)))


SENTENCES = by_code("en")
SECTIONS = "|".join({code.split(".")[0] for code in SENTENCES})
CODE = rf"(?:{SECTIONS})\.(?!(?:csv|css|html|js|svg)\b)[a-z_0-9]+"  # and not a file's name


def is_code(node):
    return isinstance(node, ast.Constant) and re.fullmatch(CODE, str(node.value))


def codes_in_the_page():
    page = Path(make24.__file__).parent / "web" / "page"
    scripts = "".join(path.read_text("utf-8") for path in page.parent.rglob("*.js"))
    scripts = re.sub(r"/\*\*.*?\*/", "", scripts, flags=re.DOTALL)  # examples in JSDoc
    in_scripts = re.findall(rf"""["'`]({CODE})["'`]""", scripts)
    in_html = re.findall(r'data-(?:text|label)="([^"]*)"', (page / "index.html").read_text("utf-8"))
    return {*in_scripts, *in_html}


def test_the_codes_in_the_source_are_those_in_the_catalogue():
    used = {node.value for node in NODES if is_code(node)} | codes_in_the_page()
    assert (used - set(SENTENCES), set(SENTENCES) - used) == (set(), set())


@pytest.mark.parametrize("language", LANGUAGES[1:])
def test_a_translation_has_the_same_codes_and_places(language):
    translated = by_code(language)
    assert set(translated) ^ set(SENTENCES) == set()
    assert [code for code in SENTENCES if places(translated[code]) != places(SENTENCES[code])] == []


@pytest.mark.parametrize("language", LANGUAGES)
@pytest.mark.parametrize("count", [1, 2])
def test_every_sentence_can_be_said(language, count):
    samples = dict.fromkeys(["list", "alternatives", "commas"], (3, 8))
    samples |= {"level": "easy", "skill": "add", "preset": "standard", "operation": "root"}
    for code, forms in SENTENCES.items():
        params = {name: samples.get(style, 7) for name, style in places(forms)}
        with speaking(language):
            assert not re.search("{{|}}", text(code, **params | {"count": count})), code


def test_chinese_has_its_own_punctuation():
    for code, sentence in catalogue("zh").items():
        assert not re.search(r"[\u4e00-\u9fff][,.;:?!]", sentence), code


def test_each_call_gives_the_parameters_of_its_sentence():
    checked = 0
    for call in (node for node in NODES if isinstance(node, ast.Call)):
        given = {keyword.arg for keyword in call.keywords}
        takes_code = ast.unparse(call.func) in ("Message", "text", "BadInput", "Undecided", "Fault")
        for code in filter(is_code, call.args if takes_code and None not in given else []):
            wanted = {name for name, _ in places(SENTENCES[code.value])}
            assert wanted <= given, ast.unparse(call)
            checked += 1
    assert checked > 100


def test_no_error_is_raised_with_a_sentence():
    for call in (node for node in NODES if isinstance(node, ast.Call) and node.args):
        if ast.unparse(call.func) in ("BadInput", "Undecided", "Undefined", "Message", "Fault"):
            for argument in call.args:
                assert not isinstance(argument, ast.JoinedStr), ast.unparse(call)
                assert " " not in str(getattr(argument, "value", "")) or not isinstance(
                    argument, ast.Constant
                ), ast.unparse(call)


@pytest.mark.parametrize("language", LANGUAGES)
def test_levels_and_skills_are_in_the_order_of_the_pages_menus(language):
    for section, names in (("level", LEVELS), ("skill", SKILLS)):
        codes = [code for code in catalogue(language) if code.startswith(f"{section}.")]
        assert codes == [f"{section}.{name}" for name in names]


def test_every_format_is_known():
    formats = {
        style for sentence in catalogue().values() for _, style in re.findall(PLACE, sentence)
    }
    assert formats - {""} == set(FORMATS) - {None}


def test_only_the_command_line_speaks_of_its_options():
    sections = {key.split(".")[0] for key, said in catalogue().items() if re.search(r"--\w", said)}
    assert sections <= {"cli", "terminal", "solve", "study", "site"}


def test_a_users_text_is_never_a_template():
    assert text("cards.not_a_number", given="{{given}}") == "'{{given}}' is not a number or a card"


def test_an_error_keeps_its_code_through_pickling():
    with pytest.raises(make24.BadInput) as caught:
        make24.solve("3 z")
    error = pickle.loads(pickle.dumps(caught.value))
    assert error.message == Message("cards.not_a_number", given="z")
    assert str(error) == "'z' is not a number or a card"

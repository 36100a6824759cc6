"""After `pip install --no-deps`."""

import subprocess
import sys

import pytest

BLOCKER = """
import sys

class Blocker:
    def find_spec(self, name, path, target=None):
        package = name.partition(".")[0]
        if {is_blocked}:
            raise ModuleNotFoundError(f"No module named {{package!r}}", name=package)

sys.meta_path.insert(0, Blocker())
"""


def python(is_blocked, code, *args, cwd=None):
    command = [sys.executable, "-c", BLOCKER.format(is_blocked=is_blocked) + code, *args]
    return subprocess.run(command, capture_output=True, text=True, cwd=cwd, timeout=300)


def test_the_library_and_the_rewards_need_only_the_standard_library():
    code = """
import make24
from make24.grading.rewards import compute_score, reward
print(make24.solve("3388"), make24.check("4*6", [4, 6]).correct, make24.difficulty("3388") > 0)
print(make24.deal(seed=1)[0].level is not None, compute_score("", "no solution", {"nums": [1, 1]}))
print(reward(prompts=["Make 24"], completions=["4*6"], nums=[[4, 6]]))
"""
    done = python("package not in {*sys.stdlib_module_names, 'make24'}", code)
    assert done.stdout == "8/(3-8/3) True True\nTrue 1.0\n[1.0]\n", done.stderr


@pytest.mark.parametrize(
    ("module", "package", "command"),
    [
        ("click", "click", "3 3 8 8"),
        ("numpy", "numpy", "study"),
        ("matplotlib", "matplotlib", "study --plot a.png"),
        ("reportlab", "reportlab", "worksheet -o a.pdf"),
        ("fastapi", "fastapi", "serve --port 0 --no-browser"),
        ("arro3", "arro3-io", "grade set.parquet"),
        ("python_calamine", "python-calamine", "solve --file set.xlsx"),
        ("mpmath", "mpmath", "check 2 2 1 --rules advanced --answer 2^^2-1"),
    ],
)
def test_the_command_names_the_missing_package(tmp_path, module, package, command):
    (tmp_path / "set.parquet").write_bytes(b"PAR1")
    (tmp_path / "set.xlsx").write_bytes(b"PK\x03\x04")
    code = "import runpy; runpy.run_module('make24', run_name='__main__')"
    done = python(f"package == {module!r}", code, *command.split(), cwd=tmp_path)
    said = f"this needs the package {package}; get it with: python -m pip install {package}"
    assert (done.returncode, done.stderr) == (2, f"make24: {said}\n")

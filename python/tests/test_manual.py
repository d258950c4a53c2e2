"""The examples that need no toolkit run as they stand."""

import doctest
import re

from support import REPOSITORY

import gen_lean


def test_the_readme(capsys):
    page = (REPOSITORY / "README.md").read_text()
    [example] = re.findall(r"```python\n(.*?)```", page, re.DOTALL)
    exec(example, {})  # noqa: S102
    assert capsys.readouterr().out.startswith("ok ['player_walks'")


def test_the_python_page_and_the_docstring():
    page = (REPOSITORY / "docs/python.md").read_text()
    sessions = "".join(re.findall(r"```pycon\n(.*?)```", page, re.DOTALL))
    for text in (sessions, gen_lean.__doc__):
        test = doctest.DocTestParser().get_doctest(text, {}, "manual", None, 0)
        failed, attempted = doctest.DocTestRunner().run(test)
        assert (failed, attempted > 0) == (0, True)

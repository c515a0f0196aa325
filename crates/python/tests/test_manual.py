"""The examples in the manual, the README and the docstrings."""

import doctest
from pathlib import Path

import dlx_solver
import pytest

ROOT = Path(__file__).parents[3]


@pytest.mark.parametrize("page", ["docs/python.md", "crates/python/README.md"])
def test_the_examples_on_a_page_run(page, monkeypatch):
    monkeypatch.chdir(ROOT)
    # A blank line ends an example's output, as the fence does for a reader.
    text = Path(page).read_text(encoding="utf-8").replace("```", "")
    outcome = doctest.DocTestRunner().run(doctest.DocTestParser().get_doctest(text, {}, page, page, 0))
    assert outcome.attempted and not outcome.failed


@pytest.mark.parametrize("module", [dlx_solver, dlx_solver.problem])
def test_the_examples_in_docstrings_run(module):
    outcome = doctest.testmod(module)
    assert outcome.attempted and not outcome.failed

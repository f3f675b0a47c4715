import doctest
import re
import tomllib
from pathlib import Path

import pytest

PROJECT = Path(__file__).parent.parent
PAGES = sorted([*PROJECT.glob("README*.md"), *PROJECT.glob("docs/**/*.md")])


def read(name):
    return (PROJECT / name).read_text(encoding="utf-8")


@pytest.mark.parametrize(
    "page",
    [
        "README.md",
        "README.zh.md",
        "docs/api.md",
        "docs/learner/searcher.md",
        "docs/learner/learning.md",
    ],
)
def test_examples(page):
    examples = doctest.DocTestParser().get_doctest(read(page), {}, page, page, 0)
    result = doctest.DocTestRunner().run(examples)
    assert result.attempted
    assert not result.failed


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    for target, anchor in re.findall(r"\]\((?!https?:)([^)#]*)#?([^)]*)", read(page)):
        linked = page.parent / target if target else page
        assert linked.exists(), target
        assert not anchor or anchor in anchors(linked), (target, anchor)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"(?m)^#+ (.*)", read(page))
    return {re.sub(r"[^\w -]", "", each).lower().replace(" ", "-") for each in headings}


def test_conda_gets_what_pip_gets():
    needs = tomllib.loads(read("pyproject.toml"))["project"]["dependencies"]
    listed = set(
        re.findall(
            r"- (\S+)", read("environment.yml").replace("-base", "").replace("_", "-")
        )
    )
    needs = [need.partition(";")[0] for need in needs]
    assert {need for need in needs if not need.startswith("sgfmill")} <= listed

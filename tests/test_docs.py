"""The docs' links, and the modules and names that they promise."""

import ast
import re
from collections import Counter
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md")), *sorted(ROOT.glob("examples/*.md"))]


def prose(page):
    return re.sub(r"^ *```.*?^ *```", "", page.read_text(encoding="utf-8"), flags=re.MULTILINE | re.DOTALL)


def anchors(page):
    """As GitHub makes them from headings."""
    headings = re.findall(r"^#+ +(.+)", re.sub(r"\]\([^)]*\)", "]", prose(page)), re.MULTILINE)
    counts = Counter(re.sub(r"[^\w -]", "", heading.strip().lower()).replace(" ", "-") for heading in headings)
    return {f"{slug}-{repeat}" if repeat else slug for slug, count in counts.items() for repeat in range(count)}


def resolves(page, link):
    path, _, anchor = link.partition("#")
    target = page.parent / path if path else page
    return target.exists() and (not anchor or anchor in anchors(target))


def source_of(module):
    path = ROOT.joinpath("src", *module.split("."))
    return path / "__init__.py" if path.is_dir() else path.with_suffix(".py")


def exported_by(module):
    """Read from the source, since some packages need an extra and others are slow to import."""
    body = ast.parse(source_of(module).read_text(encoding="utf-8")).body
    for node in body:
        if isinstance(node, ast.Assign) and ast.unparse(node.targets[0]) == "__all__":
            return set(ast.literal_eval(node.value))
    return {node.name for node in body if isinstance(node, ast.ClassDef | ast.FunctionDef)}


def public_api():
    rows = re.findall(r"^\| `(askway[\w.]*)` \| (.+) \|$", prose(ROOT / "docs/architecture.md"), re.MULTILINE)
    return {
        module: exported_by(module) if "__all__" in names else set(re.findall(r"`(\w+)`", names))
        for module, names in rows
    }


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.relative_to(ROOT).as_posix())
def test_relative_links_resolve(page):
    links = re.findall(r"\]\((?![a-z]+:)([^)\s]+)", re.sub(r"`[^`\n]*`", "", prose(page)))
    assert [link for link in links if not resolves(page, link)] == []


def test_the_modules_of_the_papers_exist():
    tables = re.findall(r"^\| Part \| Module \|.*?\n\n", prose(ROOT / "docs/papers.md"), re.MULTILINE | re.DOTALL)
    cells = [row.split("|")[2] for table in tables for row in table.strip().splitlines()]
    modules = re.findall(r"`([\w.]+)`", " ".join(cells))
    assert modules
    assert [module for module in modules if not source_of(f"askway.{module}").is_file()] == []


def test_the_public_api_is_exported():
    missing = {module: names - exported_by(module) for module, names in public_api().items()}
    assert "askway.core" in missing
    assert {module: names for module, names in missing.items() if names} == {}


def test_docs_and_examples_import_only_the_public_api():
    public = public_api()
    text = "\n".join(file.read_text(encoding="utf-8") for file in (*PAGES, *ROOT.glob("examples/*.py")))
    imports = re.findall(r"^ *from (askway[\w.]*) import (\([^)]*|[^#\n]*)", text, re.MULTILINE)
    used = {(module, name) for module, names in imports for name in re.findall(r"\w+", names)}
    assert used
    assert {(module, name) for module, name in used if name not in public.get(module, ())} == set()

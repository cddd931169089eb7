import shutil
from dataclasses import replace

import pytest

from korcoref import Document, InputError
from korcoref.compare.browser import write_browser
from tests.support import marked

MARKUP = '</script><!-- <img src=x onerror="document.title=1"> $data &amp;'


def story(markup):
    return marked(f"😀 {markup}", "story")


def subjects(document, antecedent):
    start = document.text.index("읽었다")
    return document.with_dropped_subjects([((start, start + 3), antecedent)])


STORY = subjects(
    story("[민수]a가 [책]b을 샀다. [그]a는 웃었다.\n[책]b을 읽었다. 영희가 왔다. [민수]a는 잤다."),
    (2, 4),
)
LOSSY = story("[민수]a가 책을 샀다. [그]a는 웃었다.\n책을 읽었다. [영희]b가 왔다. [민수]b는 잤다.")
ODD = Document(f"{MARKUP} 와 {MARKUP}", MARKUP).with_clusters([[(0, 9), (67, 76)]])
FILLERS = [marked("[영희]a가 왔다. [그녀]a는 웃었다.", f"filler-{n}") for n in range(20)]
GOLD = [replace(STORY, extra={"genre": "tale"}), replace(ODD, extra={"genre": MARKUP}), *FILLERS]
SYSTEMS = {
    "lossy": [LOSSY, ODD, *FILLERS],
    "merging": [subjects(STORY.with_clusters([STORY.mentions]), (6, 7)), ODD, *FILLERS],
    MARKUP: GOLD,
}


@pytest.fixture(scope="module")
def opened(tmp_path_factory):
    if not (chromium := shutil.which("chromium")):
        pytest.skip("chromium is not on PATH")
    playwright = pytest.importorskip("playwright.sync_api")
    path = tmp_path_factory.mktemp("browser") / "errors.html"
    write_browser(path, iter(GOLD), SYSTEMS)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=chromium).new_page(), path.as_uri()


@pytest.fixture
def page(opened):
    page, address = opened
    page.goto(address)
    yield page
    assert page.page_errors() == []
    assert {request.url for request in page.requests()} == {address}


def marks(page, column):
    found = page.locator(f"article .row > :nth-child({column}) .error").all()
    return [(mark.get_attribute("class").split()[1], mark.inner_text()) for mark in found]


def test_errors_are_marked_where_they_stand(page):
    assert marks(page, 1) == []
    assert marks(page, 2) == [
        *(("missed", "책"), ("missed", "읽었다"), ("spurious", "영희"), ("wrong", "민수")),
    ]
    assert marks(page, 3) == [("merged", "책"), ("wrong", "읽었다")]
    assert "22 of 22 documents · lossy: 4 errors · merging: 2" in page.inner_text("#summary")
    explanation = page.locator(".error.wrong", has_text="민수").get_attribute("title")
    assert explanation == "“민수” (name): the gold links it to “그”, the system to “영희”"


@pytest.mark.parametrize(
    ("filters", "expected"),
    [
        ({"kind": "missed"}, ["책", "읽었다"]),
        ({"type": "name"}, ["영희", "민수"]),
        ({"kind": "missed", "type": "dropped subject"}, ["읽었다"]),
        ({"distance": "2-3", "type": "noun"}, ["책"]),
        ({"distance": "8+"}, []),
        ({"genre": "tale"}, ["책", "읽었다", "영희", "민수"]),
    ],
)
def test_filters(page, filters, expected):
    for name, value in filters.items():
        page.select_option(f"#{name}", value)
    assert [text for _, text in marks(page, 2)] == expected
    assert page.locator("article").count() == bool(expected)


def test_every_document_can_be_reached(page):
    assert page.locator("article").count() == 20
    page.click("#more")
    assert (page.locator("article").count(), page.is_visible("#more")) == (22, False)
    page.fill("#search", "Filler-19")
    assert page.locator("h2").all_inner_texts() == ["filler-19"]
    page.locator("mark").first.click()
    assert page.locator(".followed").all_inner_texts() == ["영희", "그녀"] * 3


def test_any_two_systems_and_text_stays_text(page):
    page.select_option("#second", "2")
    page.select_option("#genre", MARKUP)
    assert page.locator("h3").last.text_content() == f"{MARKUP}CoNLL F1 100.0"
    page.evaluate("document.querySelectorAll('sub').forEach((node) => node.remove())")
    assert page.locator(".text").all_text_contents() == [ODD.text] * 3
    assert (page.title(), page.locator("img").count()) == ("korcoref errors", 0)


def test_no_system_is_an_error(tmp_path):
    with pytest.raises(InputError, match="at least one system"):
        write_browser(tmp_path / "errors.html", GOLD, {})

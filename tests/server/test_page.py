import shutil

import pytest

playwright = pytest.importorskip("playwright.sync_api")
expect = playwright.expect
pytestmark = pytest.mark.skipif(not shutil.which("chromium"), reason="chromium is not on PATH")

TEXT = "😀 김민수가 왔다. 그는 웃었다. 곧 갔다. 영희는 놀았다. 푹 잤다."


@pytest.fixture(scope="module")
def browser():
    expect.set_options(timeout=30_000)
    with playwright.sync_playwright() as driver:
        yield driver.chromium.launch(executable_path=shutil.which("chromium"))


@pytest.fixture
def visit(browser, toy):
    """Opens the page on a text. Every test also checks for errors and for outside files."""
    problems, contexts = [], []

    def open_page(text=TEXT, **options):
        contexts.append(browser.new_context(**{"locale": "en-US", **options}))
        page = contexts[-1].new_page()
        page.on("pageerror", lambda error: problems.append(error))
        page.on("console", lambda m: "Content Security" in m.text and problems.append(m.text))
        page.on("request", lambda r: r.url.startswith(str(toy.base_url)) or problems.append(r.url))
        page.goto(str(toy.base_url))
        expect(page.locator("#marked")).to_contain_text("새솔전지")
        page.fill("#text", text)
        page.press("#text", "Control+Enter")
        expect(page.locator("#marked")).to_have_text(text)
        return page

    yield open_page
    for context in contexts:
        context.close()
    assert not problems


def test_entities_dropped_subjects_and_the_threshold(visit):
    page = visit()
    marks = page.locator("#marked mark")
    expect(marks).to_have_text(["김민수", "그", "갔다", "영희", "잤다"])
    colours = marks.evaluate_all("marks => marks.map(m => getComputedStyle(m).backgroundColor)")
    assert colours[0] == colours[1] != colours[3]
    labels = "marks => marks.map(m => getComputedStyle(m, '::before').content)"
    assert page.locator(".dropped").evaluate_all(labels) == ['"∅ 김민수"', '"∅ 영희"']
    marks.nth(1).hover()
    expect(page.locator("#chain")).to_have_text("김민수 → 그 (confidence 0.99) → ∅ 갔다")
    expect(page.locator(".lit")).to_have_count(3)
    page.fill("#threshold", "0.7")
    expect(marks).to_have_text(["김민수", "그"])


def test_it_works_by_keyboard_alone(visit):
    page = visit(permissions=["clipboard-read", "clipboard-write"])
    for key in ("Tab", "Tab", "Tab", "ArrowRight"):
        page.keyboard.press(key)
    expect(page.locator("#chain strong")).to_have_text("그")
    for key in ("Tab", "Enter"):
        page.keyboard.press(key)
    expect(page.locator("#copy")).to_have_text("Copied")
    copied = page.evaluate("navigator.clipboard.readText()")
    assert "김민수는 웃었다" in copied and copied == page.text_content("#rewritten")
    for key in ("Tab", "Tab", "Tab", "Space"):
        page.keyboard.press(key)
    expect(page.locator("#rewritten")).to_contain_text("그[김민수]는")


def test_a_phone_in_korean(visit):
    phone = {"viewport": {"width": 320, "height": 640}, "is_mobile": True, "has_touch": True}
    page = visit(f"{TEXT} {'w' * 200}", locale="ko-KR", **phone)
    assert page.evaluate("document.documentElement.scrollWidth") == 320
    expect(page.locator("#marked mark").first).to_be_in_viewport()
    page.tap(".dropped")
    expect(page.locator("#chain")).to_contain_text("∅ 갔다 (생략된 주어, 신뢰도 0.60)")
    page.tap("#language")
    expect(page.locator("#run")).to_have_text("Resolve")
    assert page.evaluate("Object.keys(WORDS.ko)") == page.evaluate("Object.keys(WORDS.en)")


def test_a_users_text_stays_text_and_refusals_are_shown(visit):
    page = visit('<b>김민수</b>가 왔다. </div><i title="x">그는 &amp; 웃었다.')
    expect(page.locator("#rewritten")).to_contain_text("<b>김민수</b>")
    assert page.locator("b, i").count() == 0
    page.fill("#text", "가" * 2001)
    page.click("#run")
    expect(page.locator("#error")).to_have_text(
        "The text is too long. The limit is 2,000 characters."
    )
    page.click("#examples [data-words=story]")
    expect(page.locator("#marked")).to_contain_text("할머니")
    expect(page.locator("#error")).to_be_hidden()
    nested = """() => {
        const span = (start, end) => ({start, end, element: document.createElement("u")});
        wrap(document.body, "abcdefg", [span(1, 2), span(0, 4), span(3, 6), span(6, 7)]);
        return document.body.innerHTML;
    }"""
    assert page.evaluate(nested) == "<u>a<u>b</u>c<u>d</u></u>ef<u>g</u>"

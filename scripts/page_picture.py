"""Remake the picture of the server's page. Needs playwright, and `chromium` on PATH.

python -m scripts.page_picture [--model M] [--example news] [-o docs/images/page.png]
"""

from __future__ import annotations

import argparse
import shutil

from playwright.sync_api import sync_playwright

from benchmarks.server import served
from korcoref.predict.loading import DEFAULT_MODEL

_ANSWERED = '#results[aria-busy="false"]'


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--model", default=DEFAULT_MODEL)
    parser.add_argument("--example", default="news", help="or biography, contract, chat, story")
    parser.add_argument("--language", default="en", choices=("en", "ko"))
    parser.add_argument("-o", "--output", default="docs/images/page.png")
    arguments = parser.parse_args()
    with served(arguments.model) as address, sync_playwright() as playwright:
        browser = playwright.chromium.launch(executable_path=shutil.which("chromium"))
        page = browser.new_page(viewport={"width": 1180, "height": 400}, device_scale_factor=1.5)
        page.goto(f"{address}/?lang={arguments.language}")
        page.wait_for_selector(_ANSWERED)
        page.click(f"#examples [data-words={arguments.example}]")
        page.wait_for_selector(_ANSWERED)
        page.locator("#marked mark").last.hover()
        page.screenshot(path=arguments.output, full_page=True)


if __name__ == "__main__":
    main()

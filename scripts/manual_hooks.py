"""For MkDocs: brings into the site the files outside docs/ that its pages link to."""

from __future__ import annotations

import os
import re
from pathlib import Path

from mkdocs.config.defaults import MkDocsConfig
from mkdocs.structure.files import File, Files
from mkdocs.structure.pages import Page

ROOT = Path(__file__).resolve().parents[1]
LINK = re.compile(r"(?<=\]\()[^\s#:)]+(?=[#)])")


def on_files(files: Files, config: MkDocsConfig) -> Files:
    pages = list(files.documentation_pages())
    while pages:
        page = pages.pop()
        for link in LINK.findall(page.content_string):
            target = _target(page, link)
            if target.is_file() and not files.get_file_from_path(_place(target)):
                file = File.generated(config, _place(target), abs_src_path=str(target))
                if file.is_documentation_page():  # A report's page has an HTML twin of its name.
                    file.dest_uri = f"{file.src_uri}.html"
                    pages.append(file)
                files.append(file)
    return files


def on_page_markdown(markdown: str, page: Page, **_: object) -> str:
    def moved(link: re.Match[str]) -> str:
        if not (target := _target(page.file, link[0])).is_file():
            return link[0]
        return Path(os.path.relpath(_place(target), Path(page.file.src_uri).parent)).as_posix()

    return LINK.sub(moved, markdown)


def _target(page: File, link: str) -> Path:
    return (Path(page.abs_src_path).parent / link).resolve()


def _place(path: Path) -> str:
    name = path.relative_to(ROOT).as_posix()
    return name.removeprefix("docs/") if name.startswith("docs/") else f"source/{name}"

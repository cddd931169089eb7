"""The manual's pages, and the code blocks in them. docs/development.md has the rules."""

import re
import shlex
from typing import NamedTuple

from tests.support import ROOT

PAGES = [*sorted(ROOT.glob("README*.md")), *sorted(ROOT.glob("docs/*.md"))]
_BLOCK = re.compile(
    r"(?:Save it as\s`(?P<file>[^`]+)`:\n\n)?^```(?P<language>\w*)\n(?P<code>.*?)^```\n"
    r"(?:\n```text\n(?P<output>.*?)^```\n)?",
    re.MULTILINE | re.DOTALL,
)


class Block(NamedTuple):
    file: str | None
    language: str
    code: str
    output: str | None

    def commands(self):
        """Each line that has one of our commands, joined with the lines that continue it."""
        lines = self.code.replace("\\\n", " ").splitlines()
        is_shell = self.language in ("", "sh", "bash", "console")
        return [x for x in lines if is_shell and re.search(r"(^|\s)(korcoref|allennlp) \w", x)]


def blocks(page):
    return [Block(**match.groupdict()) for match in _BLOCK.finditer(page.read_text("utf-8"))]


def words_after(program, line):
    """The program's arguments, up to a comment, a pipe or a redirection."""
    lexer = shlex.shlex(line, posix=True, punctuation_chars="|>")
    lexer.whitespace_split = True
    words = [*lexer, "|"]
    start = words.index(program) + 1
    return words[start : next(n for n, w in enumerate(words) if n >= start and w in ("|", ">"))]

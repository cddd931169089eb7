"""Results to standard output, in UTF-8 whatever the locale; problems to standard error."""

from __future__ import annotations

import sys


def show(text: str) -> None:
    sys.stdout.flush()
    sys.stdout.buffer.write(f"{text}\n".encode("utf-8", "backslashreplace"))
    sys.stdout.buffer.flush()


def report_error(error: Exception) -> None:
    print("error:", " ".join(str(error).splitlines()), file=sys.stderr)

"""Write this folder's data files from complete ones, leaving out the texts that are not ours.

python corpus/open/strip_texts.py FOLDER
"""

import gzip
import json
import sys
from pathlib import Path

from korcoref.corpora.open_corpus import CHECKOUT, FILES, checksum


def stripped(line: bytes) -> bytes:
    record = json.loads(line)
    if "origin" in record:
        text = record.pop("text")
        record |= {"length": len(text), "checksum": checksum(text)}
    return json.dumps(record, ensure_ascii=False, separators=(",", ":")).encode() + b"\n"


if __name__ == "__main__":
    for name in FILES.values():
        is_packed = name.endswith(".gz")
        with (gzip.open if is_packed else open)(Path(sys.argv[1], name), "rb") as lines:
            content = b"".join(map(stripped, lines))
        (CHECKOUT / name).write_bytes(gzip.compress(content, mtime=0) if is_packed else content)

"""What a benchmark ran on. Even its ratios depend on the CPU."""

from __future__ import annotations

import platform
from contextlib import suppress
from pathlib import Path

_CPU_INFO = Path("/proc/cpuinfo")
# As Linux names them, for x86 and ARM.
_INT8_INSTRUCTIONS = ("amx_int8", "avx512_vnni", "avx_vnni", "i8mm", "asimddp")


def processor() -> dict[str, object]:
    """Its name, and its instructions for int8 products; None where the system does not say."""
    fields: dict[str, str] = {}
    with suppress(OSError):
        lines = (line.partition(":") for line in _CPU_INFO.read_text("utf-8").splitlines())
        fields = {key.strip(): value.strip() for key, _, value in lines}
    flags = (fields.get("flags") or fields.get("Features") or "").split()
    return {
        "name": fields.get("model name") or platform.processor() or None,
        "int8_instructions": [x for x in _INT8_INSTRUCTIONS if x in flags] if flags else None,
    }

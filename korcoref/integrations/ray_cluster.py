"""Connecting to a Ray cluster, or starting one that stays on this machine."""

from __future__ import annotations

import logging
import os
import sys
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, redirect_stdout
from typing import Any
from unittest import mock

from korcoref.core.errors import InputError

LOCAL = "local"
RETRIES = 3
"""How often a task is started again after its worker dies."""


@contextmanager
def connected(address: str) -> Iterator[Any]:
    """Yields the `ray` module."""
    if address not in (LOCAL, "auto") and (":" not in address or os.path.exists(address)):
        raise InputError(
            f"--ray is {address!r}; give HOST:PORT or auto, or no address after the files"
        )
    if address == LOCAL:
        # Ray reads these when it is imported. The first is its switch for loopback, on Linux too.
        os.environ["RAY_ENABLE_WINDOWS_OR_OSX_CLUSTER"] = "0"
        os.environ["RAY_USAGE_STATS_ENABLED"] = "0"
    try:
        import ray
    except ImportError:
        raise InputError("--ray needs Ray: install korcoref with its extra, [ray]") from None
    options: dict[str, Any] = {"logging_level": logging.ERROR, "log_to_driver": False}
    try:
        with ExitStack() as stack, redirect_stdout(sys.stderr):
            if address == LOCAL:
                # Even with the dashboard and statistics off, this process of Ray's would ask the
                # cloud providers' metadata hosts which of them it runs on.
                stack.enter_context(mock.patch("ray._private.node.Node.start_api_server"))
                options |= {"include_dashboard": False, "_node_ip_address": "127.0.0.1"}
            ray.init(address, **options)
    except (OSError, ValueError) as error:
        cause = str(error).partition("\n")[0]
        raise InputError(f"cannot reach Ray at {address!r}: {cause}") from None
    try:
        yield ray
    finally:
        ray.shutdown()

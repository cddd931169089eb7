"""The socket, and uvicorn on it."""

from __future__ import annotations

import socket

import uvicorn
from fastapi import FastAPI

from korcoref.core.errors import InputError


def listen(host: str, port: int) -> socket.socket:
    """The port 0 is any free one."""
    try:
        family = socket.AF_INET6 if ":" in host else socket.AF_INET
        listener = socket.create_server((host, port), family=family)
    except (OSError, OverflowError, TypeError) as error:
        raise InputError(
            f"cannot listen on {host}, port {port} ({error}); try another --host or --port"
        ) from None
    # asyncio leaves Nagle's delay on for a socket that it did not make: 40 ms an answer.
    listener.setsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY, 1)
    return listener


def address_of(listener: socket.socket) -> str:
    host, port = listener.getsockname()[:2]
    return f"http://[{host}]:{port}" if ":" in host else f"http://{host}:{port}"


def server_for(app: FastAPI) -> uvicorn.Server:
    # An access log would hold any text that a client put in an address.
    return uvicorn.Server(uvicorn.Config(app, access_log=False, log_config=None, ws="none"))

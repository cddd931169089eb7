"""Work shared among threads that last only as long as it does, so none idles or misses a fork."""

from __future__ import annotations

import threading
from collections import deque
from collections.abc import Callable, Iterable
from typing import Any, TypeVar

T = TypeVar("T")
R = TypeVar("R")


class Spread:
    """A `map` that the caller works on too. Calls may nest, and share `threads - 1` helpers."""

    def __init__(self, threads: int = 1) -> None:
        self._permits = deque(range(threads - 1))  # Not a semaphore: a fork could leave it locked.

    def __call__(self, function: Callable[[T], R], items: Iterable[T]) -> list[R]:
        waiting = deque(enumerate(items))
        results: list[Any] = [None] * len(waiting)
        errors: dict[int, Exception] = {}
        helpers: list[threading.Thread] = []

        def work(is_caller: bool) -> None:
            while (task := _taken(waiting)) is not None:
                while is_caller and waiting and (permit := _taken(self._permits)) is not None:
                    helpers.append(threading.Thread(target=assist, args=[permit]))
                    helpers[-1].start()
                try:
                    results[task[0]] = function(task[1])
                except Exception as error:
                    errors[task[0]] = error
                    waiting.clear()

        def assist(permit: int) -> None:
            try:
                work(is_caller=False)
            finally:
                self._permits.append(permit)

        try:
            work(is_caller=True)
        finally:
            waiting.clear()
            for helper in helpers:
                helper.join()
        if errors:
            raise errors[min(errors)]
        return results


def _taken(queue: deque[T]) -> T | None:
    try:
        return queue.popleft()
    except IndexError:
        return None

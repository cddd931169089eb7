"""Sentence pairs, drawn from subtoken ids that stay on disk."""

from __future__ import annotations

from collections.abc import Iterable
from pathlib import Path
from typing import Any

import numpy as np
from tokenizers import Tokenizer

from korcoref.core.errors import InputError
from korcoref.core.storage import replacing

_HELD_OUT_EVERY = 20
_FEWEST_SENTENCES = 2 * _HELD_OUT_EVERY
_LONGEST_BLOCK = 64


def write_ids(lines: Iterable[str], tokenizer: Tokenizer, folder: Path) -> None:
    """`ids` has every subtoken; `index` has each sentence's start, end and document."""
    with (
        replacing(folder / "index") as index_path,
        replacing(folder / "ids") as ids_path,
        index_path.open("wb") as index,
        ids_path.open("wb") as ids,
    ):
        end = document = sentences = 0
        for line in lines:
            document += not line
            if own := tokenizer.encode(line, add_special_tokens=False).ids:
                ids.write(np.array(own, np.int32).tobytes())
                index.write(np.array([end, end := end + len(own), document], np.int64).tobytes())
                sentences += 1
        if sentences < _FEWEST_SENTENCES:
            raise InputError(
                f"the text has {sentences} sentences; give at least {_FEWEST_SENTENCES}"
            )


class SentencePairs:
    """A dataset whose example `n` depends on `n` and the seed alone, so resuming repeats nothing.

    Sentences are cut into blocks, of which every twentieth is held out. No example crosses one.
    Without `pairs_sentences` an example is one run of sentences, for masked tokens alone.
    """

    def __init__(
        self,
        folder: Path,
        tokenizer: Any,
        length: int,
        size: int,
        seed: int,
        held_out: bool,
        pairs_sentences: bool,
    ) -> None:
        self._ids = np.memmap(folder / "ids", np.int32, "r")
        self._index = np.memmap(folder / "index", np.int64, "r").reshape(-1, 3)
        self._block = min(_LONGEST_BLOCK, len(self._index) // _HELD_OUT_EVERY)
        blocks = np.arange(0, len(self._index), self._block)
        self._blocks = blocks[(np.arange(len(blocks)) % _HELD_OUT_EVERY == 0) == held_out]
        self._tokenizer, self._length, self._size, self._seed = tokenizer, length, size, seed
        self._pairs_sentences = pairs_sentences

    def __len__(self) -> int:
        return self._size

    def __getitem__(self, number: int) -> dict[str, Any]:
        random = np.random.default_rng([self._seed, number])
        opening, closing = [self._tokenizer.cls_token_id], [self._tokenizer.sep_token_id]
        if not self._pairs_sentences:
            run, _ = self._run(self._draw(random), self._length - 2)
            return self._padded(opening + run[: self._length - 2] + closing)
        room = self._length - 3
        first, following = self._run(self._draw(random), room // 2)
        is_next = random.random() < 0.5
        for _ in range(20 if is_next else 0):  # Drawing again keeps the two labels equally likely.
            if following is None:
                first, following = self._run(self._draw(random), room // 2)
        start = following if is_next and following is not None else self._draw(random)
        first = first[-(room * 2 // 3) :]
        second = self._run(start, room - len(first))[0][: room - len(first)]
        example = self._padded(opening + first + closing + second + closing)
        segments = [0] * (len(first) + 2) + [1] * (self._length - len(first) - 2)
        return example | {
            "token_type_ids": segments,
            "next_sentence_label": int(start != following),
        }

    def frequencies(self, vocabulary_size: int) -> np.ndarray:
        counts = np.zeros(vocabulary_size)
        for first in self._blocks:
            last = min(first + self._block, len(self._index)) - 1
            counts += np.bincount(
                self._ids[self._index[first, 0] : self._index[last, 1]], minlength=vocabulary_size
            )
        return counts

    def _draw(self, random: np.random.Generator) -> int:
        first = int(random.choice(self._blocks))
        return int(random.integers(first, min(first + self._block, len(self._index))))

    def _run(self, first: int, wanted: int) -> tuple[list[int], int | None]:
        """Sentences up to `wanted` subtokens or just past, and the one that follows, if any."""
        index, stop = self._index, first + 1

        def goes_on() -> bool:
            return bool(
                stop % self._block and stop < len(index) and index[stop, 2] == index[first, 2]
            )

        while goes_on() and index[stop - 1, 1] - index[first, 0] < wanted:
            stop += 1
        return self._ids[index[first, 0] : index[stop - 1, 1]].tolist(), stop if goes_on() else None

    def _padded(self, ids: list[int]) -> dict[str, Any]:
        padding = self._length - len(ids)
        return {
            "input_ids": ids + [self._tokenizer.pad_token_id] * padding,
            "attention_mask": [1] * len(ids) + [0] * padding,
        }

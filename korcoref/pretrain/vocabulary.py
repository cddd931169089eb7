"""Byte pairs over `form/TAG` tokens, with `_` ending each morpheme, as in the paper's Table 1."""

from __future__ import annotations

from collections.abc import Iterable
from typing import Any

from tokenizers import Tokenizer, decoders, models, pre_tokenizers, processors, trainers
from transformers import PreTrainedTokenizerFast

from korcoref.core.errors import InputError

_SPECIAL = {"pad": "[PAD]", "unk": "[UNK]", "cls": "[CLS]", "sep": "[SEP]", "mask": "[MASK]"}


def learn_vocabulary(sentences: Iterable[str], size: int) -> Any:
    tokenizer = Tokenizer(models.BPE(unk_token="[UNK]", end_of_word_suffix="_"))
    tokenizer.pre_tokenizer = pre_tokenizers.WhitespaceSplit()
    tokenizer.decoder = decoders.BPEDecoder(suffix="_")
    trainer = trainers.BpeTrainer(
        vocab_size=size,
        special_tokens=list(_SPECIAL.values()),
        limit_alphabet=size // 2,  # Hangul and Hanja alone could fill it.
        end_of_word_suffix="_",
        show_progress=False,
    )
    tokenizer.train_from_iterator(sentences, trainer)
    if (found := tokenizer.get_vocab_size()) < size:
        raise InputError(
            f"the text fills only {found} of {size} vocabulary entries; give more text, or a "
            f"--vocabulary-size of {found} or less"
        )
    ids = tokenizer.get_vocab()
    tokenizer.post_processor = processors.BertProcessing(
        ("[SEP]", ids["[SEP]"]), ("[CLS]", ids["[CLS]"])
    )
    special = {f"{role}_token": token for role, token in _SPECIAL.items()}
    return PreTrainedTokenizerFast(tokenizer_object=tokenizer, **special)

"""Keep an encoder's lowest layers, and the pieces of its vocabulary that Korean text needs."""

from __future__ import annotations

import argparse
import json
import re
from collections import Counter
from pathlib import Path

import transformers
from tokenizers import Tokenizer

from korcoref.corpora.sources import load_documents
from korcoref.encoders.sources import find_pretrained

# Special tokens, any piece with Hangul, and single ASCII characters, which can spell any word.
ALWAYS = re.compile(r"<.+>|.*[가-힣ᄀ-ᇿㄱ-ㅣ].*|▁?[!-~]?")
FEWEST_USES = 5


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("encoder", help="one with a SentencePiece vocabulary, such as XLM-R's")
    parser.add_argument("texts", nargs="+", help="other pieces are kept if these texts use them")
    parser.add_argument("--layers", type=int, required=True)
    parser.add_argument("-o", "--output", type=Path, required=True)
    arguments = parser.parse_args()

    source = find_pretrained(arguments.encoder)
    texts = [document.text for name in arguments.texts for document in load_documents(name)]
    encodings = source.tokenizer.encode_batch_fast(texts, add_special_tokens=False)
    uses = Counter(number for encoding in encodings for number in encoding.ids)
    description = json.loads(source.tokenizer.to_str())
    pieces = description["model"]["vocab"]
    kept = [
        number
        for number, (piece, _) in enumerate(pieces)
        if ALWAYS.fullmatch(piece) or uses[number] >= FEWEST_USES
    ]
    description["model"]["vocab"] = [pieces[number] for number in kept]
    for token in description["added_tokens"]:
        token["id"] = kept.index(token["id"])
    tokenizer = Tokenizer.from_str(json.dumps(description))
    transformers.PreTrainedTokenizerFast(tokenizer_object=tokenizer).save_pretrained(
        arguments.output
    )

    model = source.transformer(arguments.layers)
    words = model.get_input_embeddings().weight.data[kept]
    model.resize_token_embeddings(len(kept), mean_resizing=False).weight.data = words
    # A student with a teacher has no need of dropout, which is slow on a CPU.
    model.config.update({"hidden_dropout_prob": 0.0, "attention_probs_dropout_prob": 0.0})
    model.save_pretrained(arguments.output)
    print(f"Kept {len(kept):,} of {len(pieces):,} pieces.")


if __name__ == "__main__":
    main()

import pytest
import torch

from korcoref.encoders.encoder import Encoder, EncoderSettings
from korcoref.predict.segments import link_in_segments
from tests.support import analyse

STORY = " ".join(f"{number}번 손님이 가게에 왔다." for number in range(90))
SEGMENT = 200


def segments(source, encode):
    """Each segment, with what `encode` makes of it in its turn."""
    seen = []
    link_in_segments(lambda part: seen.append((part, encode(part))) or [], analyse(source), SEGMENT)
    assert len(seen) > 1
    return seen


def echo(**settings):
    """An encoder whose state is the piece's own id, and the number of pieces of each reading."""
    encoder, read = Encoder(EncoderSettings(name="tiny-random", overlap=4, **settings)), []

    def states(ids):
        read.append(len(ids))
        return [ids[:, None].float()]

    encoder._frozen_states = states
    return encoder, read


@pytest.mark.parametrize("mode", ["surface", "morph_pos"])
@pytest.mark.parametrize(
    "source",
    [STORY, STORY.replace(".", "고"), "비와눈과" * 150, STORY + " 아! " * 300 + STORY],
    ids=["sentences", "one sentence", "one word", "segments without nouns"],
)
def test_each_morpheme_gets_the_states_of_its_own_pieces(source, mode):
    encoder, _ = echo(input=mode)
    for part, vectors in segments(source, encoder):
        pieces = encoder.pieces(part)
        assert torch.equal(vectors, pieces.pool(pieces.ids[:, None].float()))


def test_only_a_window_overlap_is_read_twice():
    encoder, read = echo()
    count = len(segments(STORY, encoder))
    assert sum(read) == len(encoder.pieces(analyse(STORY)).ids) + 4 * (count - 1)


def test_another_text_in_between_changes_nothing():
    encoder = Encoder(EncoderSettings(name="tiny-random", overlap=4))
    other = analyse("민수가 왔다.")
    alone = segments(STORY, encoder)
    mixed = segments(STORY, lambda part: [encoder(x) for x in (other, part, other, part)][-1])
    assert all(torch.equal(one[1], two[1]) for one, two in zip(alone, mixed, strict=True))

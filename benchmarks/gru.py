"""Our CPU path for the GRU against torch's, in CPU time, in one run.

python benchmarks/gru.py > benchmarks/gru.json
"""

import json
import time

import torch
from torch import Tensor, nn

from korcoref.systems.neural.layers.gru import Gru

UNITS, LENGTHS, TURNS = 48, (150, 400), 15  # The cpu profile, on a text's heads and morphemes.


def seconds(layer: nn.GRU, sequence: Tensor, trains: bool) -> float:
    started = time.process_time()
    with torch.set_grad_enabled(trains):
        output = layer(sequence)
    if trains:
        (output if isinstance(layer, Gru) else output[0]).sum().backward()
    return time.process_time() - started


def times_quicker(length: int, trains: bool) -> float:
    layers = Gru(2 * UNITS, UNITS), nn.GRU(2 * UNITS, UNITS, bidirectional=True)
    sequence = torch.randn(length, 2 * UNITS, requires_grad=True)
    turns = [[seconds(layer, sequence, trains) for layer in layers] for _ in range(TURNS)]
    ours, plain = torch.tensor(turns).median(dim=0).values.tolist()
    return round(plain / ours, 2)


if __name__ == "__main__":
    torch.set_num_threads(1)
    ratios = {
        f"{task}, length {length}": times_quicker(length, task == "training")
        for task in ("training", "prediction")
        for length in LENGTHS
    }
    print(json.dumps({"torch": torch.__version__, "times_quicker": ratios}, indent=1))

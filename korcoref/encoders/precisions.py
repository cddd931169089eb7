"""What an encoder can run in. Apart from its users, so that `korcoref --help` imports no model."""

PRECISIONS = ("float32", "int8", "bfloat16")

"""A head linker in ONNX Runtime. The graphs hold no weights: those come from the model's file."""

ENCODER_GRAPH = "encoder.onnx"
SCORER_GRAPH = "scorer.onnx"
GRAPH_FOLDER = "onnx"
ENCODER_PREFIX = "encoder.embedded."

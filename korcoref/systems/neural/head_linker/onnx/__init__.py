"""A head linker in ONNX Runtime. The graphs hold no weights: those come from the model's file."""

GRAPH_FOLDER = "onnx"
ENCODER_GRAPH = "encoder.onnx"
SCORER_GRAPH = "scorer.onnx"
ENCODER_PREFIX = "encoder.embedded."
SCORER_PREFIX = "scorer."
OPSET = 20

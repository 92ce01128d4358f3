"""ONNX Runtime, set up to share the cores with the other engines."""

from pathlib import Path

import onnxruntime

from pace.models.hardware import engine_threads


def session(path: Path) -> onnxruntime.InferenceSession:
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = engine_threads()
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

"""ONNX Runtime, set up to share the cores with the other engines."""

from pathlib import Path

import onnxruntime

from pace.models.hardware import engine_threads


def session(path: Path, *, small_jobs: bool = False) -> onnxruntime.InferenceSession:
    """With `small_jobs`, a run stays on its caller's thread and keeps no memory afterwards."""
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1 if small_jobs else engine_threads()
    options.enable_cpu_mem_arena = options.enable_mem_pattern = not small_jobs
    options.add_session_config_entry("session.intra_op.allow_spinning", "0")
    return onnxruntime.InferenceSession(path, options, providers=["CPUExecutionProvider"])

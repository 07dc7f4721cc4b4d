"""Opens ONNX models, on one core and without telemetry."""

import os
from pathlib import Path
from typing import Any


def open_session(model: Path | bytes) -> Any:
    """Returns an ONNX Runtime session for the model in a file or in memory."""
    # ONNX Runtime reports to Microsoft by default, from the moment that it is imported.
    os.environ["ORT_DISABLE_TELEMETRY"] = "1"
    import onnxruntime

    onnxruntime.disable_telemetry_events()
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = 1  # cores are shared out by process
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.enable_mem_pattern = False  # every call has another shape
    return onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])

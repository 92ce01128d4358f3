"""Splits a Piper voice in two, so that its vocoder can run on a few frames at a time."""

import shutil
from pathlib import Path

import onnx
from onnx.utils import Extractor


def convert(source: Path, target: Path) -> None:
    (original,) = source.glob("*.onnx")
    model = onnx.load(original)
    nodes = model.graph.node
    latents = next(node.input[0] for node in nodes if "dec.conv_pre.weight" in node.input)
    durations = next(node.output[0] for node in nodes if node.op_type == "Ceil")
    for name in (latents, durations):
        shape = ["batch", f"{name}_channels", f"{name}_time"]
        model.graph.value_info.append(
            onnx.helper.make_tensor_value_info(name, onnx.TensorProto.FLOAT, shape)
        )

    parts = Extractor(model)
    inputs = [each.name for each in model.graph.input]
    onnx.save(parts.extract_model(inputs, [latents, durations]), target / "encoder.onnx")
    onnx.save(parts.extract_model([latents], ["output"]), target / "vocoder.onnx")
    shutil.copyfile(original, target / "voice.onnx")  # whole, for programs that run Piper as it is
    shutil.copyfile(f"{original}.json", target / "voice.onnx.json")

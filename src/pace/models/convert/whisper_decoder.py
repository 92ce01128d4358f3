"""Whisper's decoder as two ONNX graphs with 8-bit weights.

memory.onnx   the encoder's states -> the keys and values that each layer attends to
decoder.onnx  those, and the next tokens -> what would follow each of the tokens
"""

from collections.abc import Callable
from pathlib import Path
from typing import Any

import numpy as np
import onnx
from onnx import TensorProto, helper, numpy_helper

_BLOCK = 128  # weights that share a scale
_OPSETS = {"": 23, "com.microsoft": 1}

Weights = Callable[[str], np.ndarray]


def convert(weights: Weights, layers: int, heads: int, banned: list[int], target: Path) -> None:
    memory, graph = _Graph(weights), _Graph(weights)
    states = memory.input("states")

    def attend(at: str, x: str, keys: str, values: str, mask: str, *past: str) -> list[str]:
        query = graph.linear(f"{at}.q_proj", x)
        inputs = [query, keys, values, mask, *past]
        mixed, *present = graph.node(
            "Attention", inputs, 1 + len(past), q_num_heads=heads, kv_num_heads=heads
        )
        return [graph.linear(f"{at}.out_proj", mixed), *present]

    table = weights("decoder.embed_tokens.weight")
    rows = graph.op("Gather", table.astype(np.float16), graph.input("tokens", TensorProto.INT64))
    positions = graph.input("positions", TensorProto.INT64)
    x = graph.op(
        "Add",
        graph.op("Cast", rows, to=TensorProto.FLOAT),
        graph.op("Gather", weights("decoder.embed_positions.weight"), positions),
    )
    causal, emphasis = graph.input("causal"), graph.input("emphasis")
    for layer in range(layers):
        at = f"decoder.layers.{layer}"
        h = graph.norm(f"{at}.self_attn_layer_norm", x)
        keys, values = (graph.linear(f"{at}.self_attn.{part}_proj", h) for part in "kv")
        past = [graph.input(f"past_{part}{layer}") for part in "kv"]
        h, *present = attend(f"{at}.self_attn", h, keys, values, causal, *past)
        for part, value in zip("kv", present, strict=True):
            graph.output(f"present_{part}{layer}", value)
            memory.output(f"{part}{layer}", memory.linear(f"{at}.encoder_attn.{part}_proj", states))
        x = graph.op("Add", x, h)

        h = graph.norm(f"{at}.encoder_attn_layer_norm", x)
        keys, values = (graph.input(f"{part}{layer}") for part in "kv")
        (h,) = attend(f"{at}.encoder_attn", h, keys, values, emphasis)
        x = graph.op("Add", x, h)

        h = graph.linear(f"{at}.fc1", graph.norm(f"{at}.final_layer_norm", x))
        x = graph.op("Add", x, graph.linear(f"{at}.fc2", graph.op("Gelu", h)))
    ban = np.zeros(len(table), np.float32)
    ban[banned] = -1e9
    logits = graph.product(graph.norm("decoder.layer_norm", x), table, ban)
    graph.output("scores", graph.op("LogSoftmax", logits))
    memory.save(target / "memory.onnx")
    graph.save(target / "decoder.onnx")


class _Graph:
    """Each method adds to the graph, and returns the name of the value it made."""

    def __init__(self, weights: Weights) -> None:
        self._weights = weights
        self._graph = onnx.GraphProto(name="whisper")

    def input(self, name: str, kind: int = TensorProto.FLOAT) -> str:
        self._graph.input.append(helper.make_tensor_value_info(name, kind, None))
        return name

    def output(self, name: str, value: str) -> None:
        self._graph.node.append(helper.make_node("Identity", [value], [name]))
        self._graph.output.append(helper.make_tensor_value_info(name, TensorProto.FLOAT, None))

    def node(self, kind: str, inputs: list[Any], outputs: int, **attributes: Any) -> list[str]:
        names = [each if isinstance(each, str) else self._constant(each) for each in inputs]
        made = [f"value{len(self._graph.node)}_{number}" for number in range(outputs)]
        self._graph.node.append(helper.make_node(kind, names, made, **attributes))
        return made

    def op(self, kind: str, *inputs: str | np.ndarray, **attributes: Any) -> str:
        return self.node(kind, list(inputs), 1, **attributes)[0]

    def norm(self, at: str, x: str) -> str:
        scale, bias = self._weights(f"{at}.weight"), self._weights(f"{at}.bias")
        return self.op("LayerNormalization", x, scale, bias)

    def linear(self, at: str, x: str) -> str:
        bias = "" if at.endswith("k_proj") else self._weights(f"{at}.bias")  # keys have none
        return self.product(x, self._weights(f"{at}.weight"), bias)

    def product(self, x: str, weight: np.ndarray, bias: str | np.ndarray) -> str:
        rows, columns = weight.shape
        blocks = weight.reshape(rows, -1, _BLOCK)
        scales = np.abs(blocks).max(axis=2).clip(1e-12) / 127
        packed = (np.rint(blocks / scales[..., None]) + 128).astype(np.uint8)
        shape = {"K": columns, "N": rows, "bits": 8, "block_size": _BLOCK}
        inputs = (x, packed, scales, "", "", bias)
        # Level 4 multiplies in 8 bits too.
        return self.op("MatMulNBits", *inputs, domain="com.microsoft", accuracy_level=4, **shape)

    def save(self, path: Path) -> None:
        opsets = [helper.make_opsetid(*each) for each in _OPSETS.items()]
        onnx.save(helper.make_model(self._graph, opset_imports=opsets, ir_version=11), path)

    def _constant(self, array: np.ndarray) -> str:
        name = f"constant{len(self._graph.initializer)}"
        self._graph.initializer.append(numpy_helper.from_array(array, name))
        return name

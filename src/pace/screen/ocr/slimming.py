"""Rewrites the recogniser to run nearly three times as fast, in a third of the memory.

It was trained on photographs. Text on a screen is clean enough to be read as well from a lower
picture and with weights of one byte.

`python -m pace.screen.ocr.slimming SOURCE TARGET HEIGHT`: a program of its own, so that the memory
that it takes is given back.
"""

import sys
from collections.abc import Sequence
from math import prod

import numpy as np
import onnx
from onnx import NodeProto, helper, numpy_helper

_SHRINKAGE = 16  # of the height, by the time that the last rows are averaged
_LARGE = 18_000  # weights in a layer: quantising a smaller one costs more than it saves
_TOP = 63  # seven bits, because AVX2's products of eight overflow
_RUNTIME = "com.microsoft"


def slim(source: str, target: str, height: int) -> None:
    model = onnx.load(source)
    graph = model.graph
    graph.input[0].type.tensor_type.shape.dim[2].dim_value = height
    del graph.value_info[:]
    tensors = {tensor.name: tensor for tensor in graph.initializer}
    additions = {node.input[0]: node for node in graph.node if node.op_type == "Add"}
    nodes = []
    for node in graph.node:
        if node.op_type == "AveragePool":
            for attribute in node.attribute:
                if attribute.name in ("kernel_shape", "strides"):
                    attribute.ints[0] = height // _SHRINKAGE
        tensor = tensors.get(node.input[1]) if node.op_type in ("Conv", "MatMul") else None
        addition = additions.get(node.output[0])
        if not (tensor and addition and _is_large_matrix(tensor.dims)):
            nodes.append(node)
            continue
        weights = numpy_helper.to_array(tensor)
        weights = weights[:, :, 0, 0].T if node.op_type == "Conv" else weights
        scales = np.maximum(abs(weights).max(axis=0), 1e-12) / _TOP
        name = tensor.name
        tensor.CopyFrom(numpy_helper.from_array(np.rint(weights / scales).astype(np.int8), name))
        graph.initializer.append(numpy_helper.from_array(scales, f"{name}.scales"))
        bias = tensors[addition.input.pop()]  # the product adds it as it goes
        bias.dims[:] = [len(scales)]
        addition.op_type = "Identity"
        nodes += _quantised(node, bias.name)
    del graph.node[:]
    graph.node.extend(nodes)
    model.opset_import.append(helper.make_opsetid(_RUNTIME, 1))
    onnx.save(model, target)


def _is_large_matrix(sides: Sequence[int]) -> bool:
    return prod(sides) >= _LARGE and prod(sides[2:]) == 1


def _quantised(node: NodeProto, bias: str) -> list[NodeProto]:
    """A convolution of one pixel is a matrix product, once the channels come last."""
    source, name = node.input

    def product(source: str, target: str) -> NodeProto:
        inputs = [source, name, f"{name}.scales", "", bias]
        return helper.make_node("DynamicQuantizeMatMul", inputs, [target], domain=_RUNTIME)

    if node.op_type == "MatMul":
        return [product(source, node.output[0])]
    return [
        helper.make_node("Transpose", [source], [f"{name}.in"], perm=[0, 2, 3, 1]),
        product(f"{name}.in", f"{name}.out"),
        helper.make_node("Transpose", [f"{name}.out"], node.output, perm=[0, 3, 1, 2]),
    ]


if __name__ == "__main__":
    slim(sys.argv[1], sys.argv[2], int(sys.argv[3]))

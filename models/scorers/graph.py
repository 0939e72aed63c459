"""Writing and running ONNX graphs."""

from __future__ import annotations

import shutil
from collections import defaultdict
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from concurrent.futures import ThreadPoolExecutor
from functools import cache
from pathlib import Path
from typing import TYPE_CHECKING, Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from wordfit.models.errors import native_imports
from wordfit.models.tables import Floats

if TYPE_CHECKING:
    import onnx


T = TypeVar("T")
R = TypeVar("R")

_SMALLEST_EXTERNAL_BYTES = 1024
_BATCH_TOKENS = 256
_ITEMS_OF_AN_EDIT = 10
_STEP, _ZERO = np.float32(1 / 127), np.uint8(128)


def save_graph(model: onnx.ModelProto, path: Path) -> None:
    """The weights go in a file beside the graph, which ONNX Runtime maps and does not copy."""
    import onnx
    from onnx.external_data_helper import set_external_data

    weights = path.with_suffix(".weights")
    # `save_as_external_data` would look for a file of that name in the current folder.
    for tensor in model.graph.initializer:
        if len(tensor.raw_data) >= _SMALLEST_EXTERNAL_BYTES:
            set_external_data(tensor, weights.name)
    onnx.save_model(model, path)
    # The ONNX writer keeps this file from other users, who may share the cache.
    shutil.copymode(path, weights)


def open_session(path: Path) -> Any:
    with native_imports():
        import onnxruntime

    options = onnxruntime.SessionOptions()
    # Callers run whole batches side by side, which scales better and never spins when idle.
    options.intra_op_num_threads = 1
    # An arena would keep the memory of the largest batch for ever.
    options.enable_cpu_mem_arena = False
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(str(path), options, providers=["CPUExecutionProvider"])


def in_batches(
    run: Callable[[Sequence[T]], Iterable[R]], items: Sequence[T], length: Callable[[T], int]
) -> Iterator[tuple[T, R]]:
    """Only items of one length share a batch: padding would change the rounding."""
    by_length: dict[int, list[T]] = defaultdict(list)
    for item in items:
        by_length[length(item)].append(item)
    # The few items of one edit share the cores. A long check's callers fill them already.
    is_small = len(items) <= _ITEMS_OF_AN_EDIT
    batches = [
        group[first : first + size]
        for tokens, group in by_length.items()
        for size in [(len(group) + 1) // 2 if is_small else max(1, _BATCH_TOKENS // tokens)]
        for first in range(0, len(group), size)
    ]
    with ThreadPoolExecutor(2) as pool:
        run_all = pool.map if is_small and len(batches) > 1 else map
        for batch, results in zip(batches, run_all(run, batches), strict=True):
            yield from zip(batch, results, strict=True)


def _quantized_weight(weight: Floats) -> tuple[NDArray[np.int8], Floats]:
    """Without VNNI, x86 adds each pair of neighbours' products in 16 bits, which must hold them."""
    pairs = np.abs(weight[:, ::2] + weight[:, 1::2]).max(axis=1)
    scales = np.maximum(np.maximum(np.abs(weight).max(axis=1), pairs), 1e-8) / np.float32(127)
    return np.round(weight / scales[:, None]).astype(np.int8), scales.astype(np.float32)


class GraphBuilder:
    def __init__(self) -> None:
        self._nodes: list[onnx.NodeProto] = []
        self._constants: list[onnx.TensorProto] = []
        self._quantized = cache(self._quantize)

    def op(self, kind: str, *inputs: str | NDArray[Any] | np.generic, **attributes: Any) -> str:
        """Adds a node and names its output. An array among the inputs becomes a constant."""
        from onnx import helper, numpy_helper

        names = []
        for value in inputs:
            if not isinstance(value, str):
                name = f"constant{len(self._constants)}"
                self._constants.append(numpy_helper.from_array(np.asarray(value), name))
                value = name
            names.append(value)
        output = f"node{len(self._nodes)}"
        self._nodes.append(helper.make_node(kind, names, [output], **attributes))
        return output

    def linear(self, rows: str, weight: Floats, bias: Floats) -> str:
        """An int8 layer. Each row has its own scale, so no result depends on its batch."""
        whole, largest = self._quantized(rows)
        quantized, scales = _quantized_weight(weight)
        # The weights' zero points are optional, but without VNNI, ONNX Runtime before 1.30 aborts.
        inputs = whole, quantized.T, _STEP, scales, _ZERO, np.zeros(len(scales), np.int8)
        product = self.op("MatMulIntegerToFloat", *inputs, domain="com.microsoft")
        return self.op("Add", self.op("Mul", product, largest), bias)

    def _quantize(self, rows: str) -> tuple[str, str]:
        # `Abs` would write a copy of the rows, which takes longer than reading them twice.
        high, low = (self.op(kind, rows, axes=[-1]) for kind in ("ReduceMax", "ReduceMin"))
        largest = self.op("Max", high, self.op("Neg", low))
        return self.op("QuantizeLinear", self.op("Div", rows, largest), _STEP, _ZERO), largest

    def model(self, inputs: Mapping[str, type], *outputs: str) -> onnx.ModelProto:
        from onnx import helper

        def declare(name: str, kind: type) -> onnx.ValueInfoProto:
            element = helper.np_dtype_to_tensor_dtype(np.dtype(kind))
            return helper.make_tensor_value_info(name, element, None)

        graph = helper.make_graph(
            self._nodes,
            "wordfit",
            [declare(name, kind) for name, kind in inputs.items()],
            [declare(name, np.float32) for name in outputs],
            self._constants,
        )
        operators = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
        return helper.make_model(graph, opset_imports=operators, ir_version=9)

"""Rewrites an int8 ONNX model so that each token is scaled by itself.

As exported, the model scales a whole batch by its largest value, so that a text's vector depends on
the other texts. After the rewrite a batch gives, bit for bit, what its texts give one at a time.
"""

from pathlib import Path

import onnx
from onnx import helper, inliner, parser

_PRODUCT = """
<domain: "local", opset_import: ["": 11, "com.microsoft": 1]>
Product (tokens, weights, weight_scale, weight_zero) => (product) {
    one = Constant <value = float {1}> ()
    largest = Constant <value = float {127}> ()
    zero = Constant <value = uint8 {128}> ()
    sizes = Abs (tokens)
    size = ReduceMax <axes = [-1]> (sizes)
    scale = Div (size, largest)
    scaled = Div (tokens, scale)
    bytes = QuantizeLinear (scaled, one, zero)
    sums = com.microsoft.MatMulIntegerToFloat (bytes, weights, one, weight_scale, zero, weight_zero)
    product = Mul (sums, scale)
}
"""


def rewrite(exported: Path, rewritten: Path) -> None:
    model = onnx.load(exported)
    nodes = list(model.graph.node)
    makers = {name: node for node in nodes for name in node.output}
    users = {name: node for node in nodes for name in node.input}
    replaced: set[str] = set()
    for product in [node for node in nodes if node.op_type == "MatMulInteger"]:
        # The export writes Mul(Cast(MatMulInteger(quantized, weights)), Mul(scale, weight scale)).
        cast = users[product.output[0]]
        result = users[cast.output[0]]
        quantize, scales = makers[product.input[0]], makers[result.input[1]]
        inputs = [quantize.input[0], product.input[1], scales.input[1], product.input[3]]
        result.CopyFrom(helper.make_node("Product", inputs, list(result.output), domain="local"))
        replaced.update(node.output[0] for node in (quantize, product, cast, scales))
    del model.graph.node[:]
    model.graph.node.extend(node for node in nodes if node.output[0] not in replaced)
    model.functions.append(parser.parse_function(_PRODUCT))
    model.opset_import.extend(helper.make_opsetid(name, 1) for name in ("local", "com.microsoft"))
    onnx.save(inliner.inline_local_functions(model), rewritten)

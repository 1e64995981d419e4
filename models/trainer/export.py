"""Writes a trained network as a GGUF file that both Tokenstep and llama.cpp run."""

from pathlib import Path

import gguf

from trainer.network import NORM_EPSILON, ROPE_BASE, Transformer
from trainer.vocabulary import Vocabulary

MATRIX_TYPES = {
    "q8_0": (gguf.GGMLQuantizationType.Q8_0, gguf.LlamaFileType.MOSTLY_Q8_0),
    "f16": (gguf.GGMLQuantizationType.F16, gguf.LlamaFileType.MOSTLY_F16),
    "f32": (gguf.GGMLQuantizationType.F32, gguf.LlamaFileType.ALL_F32),
}


def write_gguf(
    path: Path, network: Transformer, vocabulary: Vocabulary, matrices: str = "q8_0"
) -> None:
    shape = network.shape
    matrix_type, file_type = MATRIX_TYPES[matrices]
    # Written beside the target and renamed, so that an interruption spoils no earlier model.
    partial = path.with_name(path.name + ".part")
    writer = gguf.GGUFWriter(partial, "llama")
    writer.add_name(path.stem)
    writer.add_file_type(file_type)
    writer.add_quantization_version(gguf.GGML_QUANT_VERSION)
    writer.add_context_length(shape.window)
    writer.add_embedding_length(shape.width)
    writer.add_block_count(shape.layers)
    writer.add_feed_forward_length(shape.hidden)
    writer.add_head_count(shape.heads)
    writer.add_head_count_kv(shape.heads)
    writer.add_layer_norm_rms_eps(NORM_EPSILON)
    writer.add_rope_freq_base(ROPE_BASE)
    writer.add_rope_dimension_count(shape.width // shape.heads)
    vocabulary.write(writer)
    for name, tensor in network.state_dict().items():
        weights = tensor.cpu()
        if name in ("token_embd.weight", "output.weight"):
            weights = vocabulary.rows_to_write(weights)
        if weights.dim() == 1:
            writer.add_tensor(name, weights.numpy())
        else:
            packed = gguf.quantize(weights.numpy(), matrix_type)
            writer.add_tensor(name, packed, raw_dtype=matrix_type)
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()
    partial.replace(path)

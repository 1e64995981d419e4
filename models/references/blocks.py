"""Random blocks of each tensor type, with the weights that the gguf package reads from them."""

import struct

import numpy as np
from gguf.constants import GGML_QUANT_SIZES
from gguf.constants import GGMLQuantizationType as Type
from gguf.quants import dequantize

WEIGHTS = 512

# Where a block keeps its half-precision numbers. Random bytes there could be infinite or NaN.
SCALE_OFFSETS = {
    Type.Q8_0: (0,),
    Type.Q4_0: (0,),
    Type.Q4_1: (0, 2),
    Type.Q5_0: (0,),
    Type.Q5_1: (0, 2),
    Type.Q4_K: (0, 2),
    Type.Q5_K: (0, 2),
    Type.Q6_K: (208,),
}


def random_bf16(random: np.random.Generator) -> bytes:
    weights = random.normal(size=WEIGHTS) * 2.0 ** random.integers(-20, 8, WEIGHTS)
    return (weights.astype("<f4").view("<u4") >> 16).astype("<u2").tobytes()


def random_f16(random: np.random.Generator) -> bytes:
    """Any finite pattern, so that subnormal numbers are among them."""
    magnitudes = random.integers(0, 0x7C00, WEIGHTS)
    return (magnitudes | random.integers(0, 2, WEIGHTS) << 15).astype("<u2").tobytes()


def random_blocks(kind: Type, random: np.random.Generator) -> bytes:
    block_weights, block_bytes = GGML_QUANT_SIZES[kind]
    data = bytearray(random.bytes(WEIGHTS // block_weights * block_bytes))
    for block, start in enumerate(range(0, len(data), block_bytes)):
        for field, offset in enumerate(SCALE_OFFSETS[kind]):
            # Alternating, since two blocks of 256 are too few to leave both signs to chance.
            sign = (-1) ** (block + field)
            struct.pack_into("<e", data, start + offset, sign * random.uniform(0.001, 0.02))
    return bytes(data)


def record() -> bytes:
    """For each type: uint32 type, uint32 byte count, the bytes, 512 float32; little-endian."""
    random = np.random.default_rng(1)
    samples = {Type.BF16: random_bf16(random), Type.F16: random_f16(random)}
    samples |= {kind: random_blocks(kind, random) for kind in SCALE_OFFSETS}
    return b"".join(
        struct.pack("<II", kind, len(data))
        + data
        + dequantize(np.frombuffer(data, np.uint8), kind).astype("<f4").tobytes()
        for kind, data in samples.items()
    )

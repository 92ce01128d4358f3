"""SmolLM2, a Llama with a byte-level tokenizer, from safetensors to a Q8_0 GGUF."""

import json
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import gguf
import ml_dtypes  # noqa: F401  (teaches NumPy the bfloat16 that the weights are stored in)
import numpy as np
from numpy.typing import NDArray
from safetensors import safe_open

_Q8 = gguf.GGMLQuantizationType.Q8_0


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    save(language_model(source, target, config, lambda key: key, {}))


def language_model(
    source: Path,
    target: Path,
    config: dict[str, Any],
    as_llama: Callable[[str], str | None],
    renamed_tokens: dict[str, str],
) -> gguf.GGUFWriter:
    """`as_llama` gives the name that a tensor has in a plain Llama, or None to leave it out."""
    writer = gguf.GGUFWriter(target / "model.gguf", "llama")
    writer.add_file_type(gguf.LlamaFileType.MOSTLY_Q8_0)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(config["rope_theta"])
    _add_tokenizer(writer, source, renamed_tokens)

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    half_head = config["hidden_size"] // config["num_attention_heads"] // 2
    for name, weight in tensors(source, names, as_llama):
        if ".attn_q." in name or ".attn_k." in name:
            # Transformers rotates a head's two halves; llama.cpp rotates neighbouring rows.
            halves = weight.reshape(-1, 2, half_head, weight.shape[1])
            weight = halves.swapaxes(1, 2).reshape(weight.shape)
        add_tensor(writer, name, weight, quantised=weight.ndim == 2)
    return writer


def tensors(
    source: Path, names: gguf.TensorNameMap, pick: Callable[[str], str | None]
) -> Iterator[tuple[str, NDArray[np.float32]]]:
    """The tensors that `pick` has a name for, under llama.cpp's names."""
    with safe_open(source / "model.safetensors", "numpy") as file:
        for key in file.offset_keys():
            if picked := pick(key):
                name = names.get_name(picked, try_suffixes=[".weight", ".bias"])
                assert name, key
                yield name, file.get_tensor(key).astype(np.float32)


def add_tensor(
    writer: gguf.GGUFWriter, name: str, weight: NDArray[np.float32], quantised: bool
) -> None:
    if quantised:
        writer.add_tensor(name, gguf.quantize(weight, _Q8), raw_dtype=_Q8)
    else:
        writer.add_tensor(name, weight)


def save(writer: gguf.GGUFWriter) -> None:
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def _add_tokenizer(writer: gguf.GGUFWriter, source: Path, renamed: dict[str, str]) -> None:
    tokenizer = json.loads((source / "tokenizer.json").read_bytes())
    control = {token["content"]: token["id"] for token in tokenizer["added_tokens"]}
    ids = tokenizer["model"]["vocab"] | control
    tokens = sorted(ids, key=ids.__getitem__)
    writer.add_tokenizer_model("gpt2")
    writer.add_tokenizer_pre("smollm")
    writer.add_token_list([renamed.get(token, token) for token in tokens])
    writer.add_token_types(
        [gguf.TokenType.CONTROL if token in control else gguf.TokenType.NORMAL for token in tokens]
    )
    writer.add_add_bos_token(False)
    gguf.SpecialVocab(source, load_merges=True).add_to_gguf(writer, quiet=True)

"""SmolVLM to two GGUFs: its SmolLM2, and the image encoder that llama.cpp calls a projector.

Told that a projector is SmolVLM's, llama.cpp encodes even a picture of one tile twice: as a tile
and as the overview. So it is written in the layout of LFM2-VL, which has the same encoder and
reads such a picture once. The model sees what its makers' code shows it with tiling off.
"""

import json
from pathlib import Path
from typing import Any

import gguf
import numpy as np
from numpy.typing import NDArray

from pace.models.convert.smollm import add_tensor, language_model, save, tensors

_IMAGE_PARTS = ("model.vision_model.", "model.connector.")

# SmolVLM wants `<fake_token_around_image><global-img>PICTURE<fake_token_around_image>`. llama.cpp
# writes the last two under LFM2-VL's names; the template, whose user always starts with a
# picture, writes the first.
_RENAMED = {"<global-img>": "<|image_start|>", "<fake_token_around_image>": "<|image_end|>"}
_TEMPLATE = (
    "<|im_start|>{% for message in messages %}{{ message.role | capitalize }}:"
    "{{ '<|image_end|>' if message.role == 'user' else ' ' }}{{ message.content }}"
    "<end_of_utterance>\n{% endfor %}{% if add_generation_prompt %}Assistant:{% endif %}"
)


def convert(source: Path, target: Path) -> None:
    config = json.loads((source / "config.json").read_bytes())
    writer = language_model(source, target, config["text_config"], _as_llama, _RENAMED)
    del writer.kv_data[0][gguf.Keys.Tokenizer.CHAT_TEMPLATE]
    writer.add_chat_template(_TEMPLATE)
    save(writer)
    save(_projector(source, target, config))


def _as_llama(key: str) -> str | None:
    return None if key.startswith(_IMAGE_PARTS) else key.replace("text_model.", "")


def _projector(source: Path, target: Path, config: dict[str, Any]) -> gguf.GGUFWriter:
    encoder = config["vision_config"]
    preprocessor = json.loads((source / "preprocessor_config.json").read_bytes())
    writer = gguf.GGUFWriter(target / "mmproj.gguf", "clip")
    writer.add_clip_has_vision_encoder(True)
    writer.add_clip_projector_type(gguf.VisionProjectorType.LFM2)
    writer.add_vision_projection_dim(config["text_config"]["hidden_size"])
    writer.add_vision_projector_scale_factor(config["scale_factor"])
    writer.add_vision_image_size(encoder["image_size"])
    writer.add_vision_patch_size(encoder["patch_size"])
    writer.add_vision_embedding_length(encoder["hidden_size"])
    writer.add_vision_feed_forward_length(encoder["intermediate_size"])
    writer.add_vision_block_count(encoder["num_hidden_layers"])
    writer.add_vision_head_count(encoder["num_attention_heads"])
    writer.add_vision_attention_layernorm_eps(encoder["layer_norm_eps"])
    writer.add_vision_use_gelu(True)
    writer.add_vision_image_mean(preprocessor["image_mean"])
    writer.add_vision_image_std(preprocessor["image_std"])

    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.MMPROJ, encoder["num_hidden_layers"])
    for name, weight in tensors(source, names, lambda key: None if _as_llama(key) else key):
        if name == "mm.model.fc.weight":
            _add_connector(writer, weight)
        else:
            add_tensor(writer, name, weight, quantised=weight.ndim == 2 and "_embd" not in name)
    return writer


def _add_connector(writer: gguf.GGUFWriter, weight: NDArray[np.float32]) -> None:
    """One linear layer as two with a GELU between them, since gelu(x) - gelu(-x) is x."""
    identity = np.eye(len(weight), dtype=np.float32)
    layers = {"mm.1": np.vstack([weight, -weight]), "mm.2": np.hstack([identity, -identity])}
    for name, layer in layers.items():
        writer.add_tensor(f"{name}.weight", layer.astype(np.float16))
        writer.add_tensor(f"{name}.bias", np.zeros(len(layer), np.float32))

"""Whisper from safetensors to int8 CTranslate2, with what recognising short speech needs.

    model.bin, ...  the model as published
    short/          its encoder, with the positions rearranged
    silence.npy     the encoder's states for a silent window
    *.onnx          its decoder

`pace.speech.whisper` explains the last three.
"""

import json
import shutil
from pathlib import Path
from typing import Any

import numpy as np
from ctranslate2 import StorageView
from ctranslate2.models import Whisper
from ctranslate2.specs import WhisperSpec
from safetensors.numpy import load_file
from tokenizers import Tokenizer

from pace.models.convert import whisper_decoder
from pace.models.whisper_window import FAR_POSITIONS, POSITIONS, SILENT_MEL


def convert(source: Path, target: Path) -> None:
    weights = _Weights(source / "model.safetensors")
    config = json.loads((source / "config.json").read_bytes())
    generation = json.loads((source / "generation_config.json").read_bytes())
    _save(_specify(source, config, generation, weights), target)
    for name in ("tokenizer.json", "preprocessor_config.json"):
        shutil.copyfile(source / name, target / name)

    # CTranslate2 insists on a decoder, which this copy never uses.
    short = _specify(source, config | {"decoder_layers": 1}, generation, weights)
    table = short.encoder.position_encodings
    table.encodings = table.encodings[[*FAR_POSITIONS, *range(POSITIONS - len(FAR_POSITIONS))]]
    _save(short, target / "short")

    model = Whisper(str(target))
    silence = np.full((1, model.n_mels, 2 * POSITIONS), SILENT_MEL, np.float32)
    np.save(target / "silence.npy", np.array(model.encode(StorageView.from_array(silence))))

    timestamps = range(generation["no_timestamps_token_id"], config["vocab_size"])
    shape = config["decoder_layers"], config["decoder_attention_heads"]
    banned = [*generation["suppress_tokens"], *timestamps]
    whisper_decoder.convert(weights.get, *shape, banned, target)


def _specify(source: Path, config: Any, generation: Any, weights: "_Weights") -> WhisperSpec:
    spec = WhisperSpec(
        config["encoder_layers"],
        config["encoder_attention_heads"],
        config["decoder_layers"],
        config["decoder_attention_heads"],
    )
    weights.fill(spec)
    spec.config.suppress_ids = generation["suppress_tokens"]
    spec.config.suppress_ids_begin = generation["begin_suppress_tokens"]
    spec.config.alignment_heads = generation["alignment_heads"]
    spec.config.lang_ids = sorted(generation["lang_to_id"].values())

    ids = Tokenizer.from_file(str(source / "tokenizer.json")).get_vocab()
    tokens = sorted(ids, key=ids.__getitem__)
    timestamps = [f"<|{n * 0.02:.2f}|>" for n in range(config["vocab_size"] - len(tokens))]
    spec.register_vocabulary(tokens + timestamps)
    return spec


def _save(spec: WhisperSpec, folder: Path) -> None:
    folder.mkdir(exist_ok=True)
    spec.validate()
    spec.optimize(quantization="int8")
    spec.save(str(folder))


class _Weights:
    def __init__(self, path: Path) -> None:
        self._tensors = load_file(path)

    def fill(self, spec: Any) -> None:
        self._set(spec.encoder.conv1, "encoder.conv1")
        self._set(spec.encoder.conv2, "encoder.conv2")
        spec.decoder.embeddings.weight = self.get("decoder.embed_tokens.weight")
        spec.decoder.projection.weight = spec.decoder.embeddings.weight
        for side, stack in (("encoder", spec.encoder), ("decoder", spec.decoder)):
            stack.position_encodings.encodings = self.get(f"{side}.embed_positions.weight")
            self._set_norm(stack.layer_norm, f"{side}.layer_norm")
            for number, layer in enumerate(stack.layer):
                at = f"{side}.layers.{number}"
                self._set_attention(layer.self_attention, f"{at}.self_attn", fused=["qkv"])
                if side == "decoder":
                    self._set_attention(layer.attention, f"{at}.encoder_attn", fused=["q", "kv"])
                self._set(layer.ffn.linear_0, f"{at}.fc1")
                self._set(layer.ffn.linear_1, f"{at}.fc2")
                self._set_norm(layer.ffn.layer_norm, f"{at}.final_layer_norm")

    def _set_attention(self, spec: Any, at: str, fused: list[str]) -> None:
        no_bias = np.zeros_like(self.get(f"{at}.q_proj.bias"))  # keys have none
        for linear, parts in zip(spec.linear, fused, strict=False):
            linear.weight = np.concatenate([self.get(f"{at}.{p}_proj.weight") for p in parts])
            linear.bias = np.concatenate(
                [no_bias if p == "k" else self.get(f"{at}.{p}_proj.bias") for p in parts]
            )
        self._set(spec.linear[-1], f"{at}.out_proj")
        self._set_norm(spec.layer_norm, f"{at}_layer_norm")

    def _set(self, spec: Any, at: str) -> None:
        spec.weight, spec.bias = self.get(f"{at}.weight"), self.get(f"{at}.bias")

    def _set_norm(self, spec: Any, at: str) -> None:
        spec.gamma, spec.beta = self.get(f"{at}.weight"), self.get(f"{at}.bias")

    def get(self, name: str) -> np.ndarray:
        return self._tensors[f"model.{name}"].astype(np.float32)  # a copy: quantising alters it

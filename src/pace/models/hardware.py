"""Which class of hardware this is."""

import os
from enum import StrEnum
from functools import cache

import psutil

_MANY_CORES = 8
_GPU_MEMORY = 4 * 2**30  # a 4B model at four bits, with its context


class Hardware(StrEnum):
    GPU = "gpu"
    MANY_CORES = "many_cores"
    FEW_CORES = "few_cores"


def cores() -> int:
    """The physical cores this process may use."""
    physical = psutil.cpu_count(logical=False) or 1
    allowed = len(os.sched_getaffinity(0)) if hasattr(os, "sched_getaffinity") else physical
    return min(physical, allowed)


def engine_threads() -> int:
    """Past this the engines wait on memory, and only warm the machine."""
    return min(cores(), _MANY_CORES)


@cache
def detect() -> Hardware:
    import xllamacpp  # a GPU counts only if this build of llama.cpp can use it

    gpus = [each for each in xllamacpp.get_device_info() if each["type"].name.endswith("GPU")]
    if any(gpu["memory_total"] >= _GPU_MEMORY for gpu in gpus):
        return Hardware.GPU
    return Hardware.MANY_CORES if cores() >= _MANY_CORES else Hardware.FEW_CORES

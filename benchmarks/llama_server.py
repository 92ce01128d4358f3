"""Pace's llama.cpp, with Pace's parameters, on a loopback port for Pipecat."""

import sys
from pathlib import Path

import xllamacpp

from pace.models.embedded import server_parameters

parameters = server_parameters(Path(sys.argv[1]))
parameters.hostnames = ["127.0.0.1"]
parameters.n_batch = parameters.n_ubatch = 512  # Pipecat has no prompt to cancel
server = xllamacpp.Server(parameters)
print("listening", server.listening_address, flush=True)
sys.stdin.read()

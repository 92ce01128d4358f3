BIN := .venv/bin

.PHONY: run setup test bench lock

run: setup
	@$(BIN)/pace run

setup: .venv/.runtime

test: .venv/.dev
	@scripts/system-packages.sh
	@$(MAKE) --silent .node/.installed
	$(BIN)/ruff check .
	$(BIN)/ruff format --check .
	$(BIN)/mypy
	$(BIN)/lint-imports
	$(BIN)/pytest -m desk
	$(BIN)/pytest -m "not desk" -n 2

# DATA names a folder of human speech for the recognition benchmark: see docs/performance.md.
bench: .venv/.dev .venv-peer/.peer
	@scripts/system-packages.sh
	$(BIN)/python -m benchmarks $(if $(DATA),--data "$(DATA)") $(ONLY)

# Pins versions only: the file names no download address.
lock:
	scripts/uv.sh pip compile --quiet --universal --python-version 3.11 --no-header --no-annotate \
		pyproject.toml --group dev --output-file constraints.txt

%/bin/python:
	@scripts/uv.sh venv --quiet --clear --python '>=3.11,<3.15' $*

.venv/.runtime: pyproject.toml constraints.txt | .venv/bin/python
	@scripts/uv.sh pip install --python .venv --compile-bytecode -c constraints.txt -e .
	@touch $@

.venv/.dev: .venv/.runtime
	@scripts/uv.sh pip install --python .venv -c constraints.txt --group dev
	@touch $@

# The MCP tests' filesystem server, at the catalogue's version. Without npm those tests skip.
.node/.installed:
	@if command -v npm >/dev/null; then \
		npm install --prefix $(@D) --no-package-lock --ignore-scripts --no-audit --no-fund \
			@modelcontextprotocol/server-filesystem@2026.8.31 && touch $@; fi

# Pipecat gets an environment of its own, on the same versions of the engines.
.venv-peer/.peer: benchmarks/requirements.txt constraints.txt | .venv-peer/bin/python
	@grep -E '^(ctranslate2|faster-whisper|onnxruntime|piper-tts)==' constraints.txt | \
		scripts/uv.sh pip install --python .venv-peer -c - -r benchmarks/requirements.txt
	@touch $@

.PRECIOUS: %/bin/python

"""The benchmark: `uv run --group bench python -m tests.bench`."""

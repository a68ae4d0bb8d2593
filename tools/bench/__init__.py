"""Benchmarks. Each module's `run()` prints Markdown rows, for docs/performance.md."""

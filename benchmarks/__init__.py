"""Measurements. Each `bench_*` module has a `main()` that prints a Markdown table."""

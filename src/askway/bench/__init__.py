"""Benchmarks. Each compares Askway with its peers in one run, on the machine at hand."""

from askway.bench._render import bench_render

__all__ = ["bench_render"]

"""Benchmarks. Each compares Askway with its peers in one run, on the machine at hand."""

from askway.bench._render import RenderSpeeds, bench_render

__all__ = ["RenderSpeeds", "bench_render"]

"""Benchmarks. Everything runs on loopback and stops by itself; docs/performance.md has the method."""

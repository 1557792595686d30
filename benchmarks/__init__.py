"""Adjudge's speed and balance, measured beside its peers: `python -m benchmarks`."""

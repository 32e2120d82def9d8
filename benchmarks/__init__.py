"""Speed and size, measured on the real process: `python -m benchmarks`."""

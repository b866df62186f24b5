"""Speed and memory, as ratios within one run. See docs/measurements.md."""

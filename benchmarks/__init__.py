"""Speed and accuracy, measured beside a plain baseline. docs/benchmarks.md gives the method."""

"""The benchmarks behind `potshot bench`. Each module's `measure(quick)` yields its figures."""

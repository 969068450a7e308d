"""This package reads and writes the file formats of benchmarks and other tools."""

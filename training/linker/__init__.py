"""Fits the default linker: see docs/internals/linking.md."""

"""Fits the default linker: see docs/linking.md."""

"""Both papers' measures and significance tests."""

"""Bytes to tables and records, whichever tool wrote them."""

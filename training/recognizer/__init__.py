"""The recipe for the bundled name recogniser."""

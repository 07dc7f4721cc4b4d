"""The review page, the HTTP API and the reconciliation service. They need the `serve` extra."""

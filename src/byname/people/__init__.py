"""Documents that share a name to persons."""

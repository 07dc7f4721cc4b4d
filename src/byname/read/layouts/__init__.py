"""Where a file keeps each field: known layouts as data, and guessing as the fallback."""

"""The values of single fields: times, HTML, and the user's own columns."""

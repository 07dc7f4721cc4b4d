"""What a base needs from Wikipedia's markup, for the pages of a dump or of the API."""

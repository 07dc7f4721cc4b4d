"""A base from Wikimedia's dump files, in bounded memory."""

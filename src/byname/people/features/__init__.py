"""What the methods read in a document, in a name and on a page."""

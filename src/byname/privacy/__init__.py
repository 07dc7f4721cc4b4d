"""Keeping commenters' names out of the text that reports and exports show."""

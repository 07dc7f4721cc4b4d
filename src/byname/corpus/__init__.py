"""What only all threads together can tell: what a spelling means in this corpus."""

"""What a base can be made from. Each source feeds the one writer."""

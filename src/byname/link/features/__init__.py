"""The models' features. Each is declared once, with its name, its sign and its label."""

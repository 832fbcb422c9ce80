"""How the box, its rays and the side panels look."""

"""Play over a network, and phones as button boxes. Nothing listens until a Server is made."""

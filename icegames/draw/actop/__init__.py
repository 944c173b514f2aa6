"""How ACTOP looks."""

"""How Synapse-Ice looks."""

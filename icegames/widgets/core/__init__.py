"""What every screen shares, and the widget that hosts one in a notebook."""

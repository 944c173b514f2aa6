"""The Python side of each widget. The browser side is in the top-level widgets/ folder."""

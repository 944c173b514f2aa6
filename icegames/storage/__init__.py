"""What every saved format shares: reading text as people save it, headers, and atomic writing."""

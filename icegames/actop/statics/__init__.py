"""Whether a tower stands. Floating point looks for each proof, and whole numbers accept or refuse it."""

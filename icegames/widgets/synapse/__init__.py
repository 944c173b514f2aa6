"""The screens of Synapse-Ice."""

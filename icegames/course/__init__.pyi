from .lesson import start

__all__ = ["start"]

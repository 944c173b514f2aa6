"""The lessons' exercises, which check themselves, and the learner's progress through them."""

from icegames._lazy import lazy_names

__getattr__ = lazy_names(__name__, {"start": "lesson"})

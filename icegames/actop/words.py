"""The words of our files, in both languages and without accents."""

_SPELLINGS = {
    "draw": "draw draws tile tuile pioche tirage tire",
    "pick": "pick picks touch touche prend prends",
    "drop": "drop drops place pose",
    "stone": "stone pierre",
    "remove": "remove retire retirer enleve",
    "back": "back undo retour annule",
    "here": "here ici",
}

VERBS = {word: verb for verb, words in _SPELLINGS.items() for word in words.split()}
TITLE_WORDS = ("title", "titre", "name", "nom")

RESERVED = frozenset([*VERBS, *TITLE_WORDS, "piece"])
"""No piece may be named after one of these."""

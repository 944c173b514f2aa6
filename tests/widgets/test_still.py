import pytest

import icegames
from icegames import course


@pytest.mark.parametrize("name", ["SynapseBoard", "TowerBuilder", "PuzzleBoard", "OverhangBuilder"])
@pytest.mark.parametrize(("language", "words"), [("en", "only a picture"), ("fr", "qu’une image")])
def test_a_saved_picture_says_that_it_is_one_and_how_to_start(name, language, words):
    widget = getattr(icegames, name)(language=language)
    html = widget._repr_mimebundle_()[0]["text/html"]
    widget.close()
    assert words in html and "Run All Cells" in html and 'src="data:image/' in html


def test_a_saved_card_says_so_too():
    card = course.start(1, learner=course.Learner("Zoé", "fr")).exercise("trap")
    html = card._repr_mimebundle_()[0]["text/html"]
    assert "qu’une image" in html and "<blockquote>" in html

from concurrent.futures import ThreadPoolExecutor
from threading import Barrier

import pytest

from icegames import SettingError, course
from icegames.course.exercise_card import ExerciseScreen
from icegames.course.progress import Entry, Status
from icegames.course.progress_panel import ProgressScreen
from icegames.locale import current_language
from tests.widgets.messages import send

SAID = {"en": ("That’s right!", "1 of 8 done"), "fr": ("C’est juste", "sur 8")}


def test_thirty_learners_in_two_languages_share_a_process():
    at_the_keyboard = course.start(2)
    before = at_the_keyboard.learner.progress, at_the_keyboard.progress()._screen
    together = Barrier(30, timeout=60)

    def work(number):
        language, learner = ("en", "fr")[number % 2], course.Learner(f"Pupil {number}")
        together.wait()
        lesson = course.start(1, language, learner=learner)
        panel, card = lesson.progress(), lesson.exercise("middle")
        for text in [*["8"] * number, "9"]:
            send(card, "answer", text=text)
            card.wait()
        return learner, card._screen["status"], panel._screen["status"]

    with ThreadPoolExecutor(30) as pool:
        results = list(pool.map(work, range(30)))
    for number, (learner, *said) in enumerate(results):
        assert learner.name == f"Pupil {number}"
        assert learner.progress.entries == {(1, "middle"): Entry(Status.SOLVED, number + 1)}
        assert learner.kept == {(1, "middle"): "9"}
        assert all(words in text for words, text in zip(SAID[("en", "fr")[number % 2]], said, strict=True))
    assert len({id(learner.lock) for learner, *_ in results}) == 30
    assert len({learner.progress.ids for learner, *_ in results}) == 30
    assert current_language() == "en"
    assert before == (at_the_keyboard.learner.progress, at_the_keyboard.progress()._screen)


def test_an_answer_given_in_code_is_judged_in_the_learner_s_language():
    lesson = course.start(4, learner=course.Learner(language="fr"))
    assert "renvoie" in lesson.exercise("two_moves", lambda position: 4)._screen["status"]


def test_screens_follow_their_learner_with_no_widget():
    learner = course.Learner("Zoé")
    folder, card, panel = course.start(1, learner=learner).folder, {}, {}
    screens = ExerciseScreen(folder.exercises["middle"], learner), ProgressScreen(folder, learner)
    for screen, shown in zip(screens, (card, panel), strict=True):
        screen.connect(shown.__setitem__)
    screens[0].obey(
        {"command": "answer", "arguments": {"text": "9"}, "revision": card["_screen"]["revision"]}
    )
    screens[0].wait()
    assert (card["_screen"]["record"], panel["_screen"]["status"]) == ("solved", "1 of 8 done")
    copy = panel["_screen"]["saved"]["id"]
    learner.leave()
    assert not (card["_screen"]["finished"] or panel["_screen"]["name"] or learner.kept)
    assert panel["_screen"]["saved"]["id"] != copy


def test_running_the_first_cell_again_loses_nothing():
    course.start(1).learner.leave()
    course.start(1).exercise("middle", 9)
    assert course.start(1).progress()._screen["status"] == "1 of 8 done"


def test_what_is_no_learner_is_refused():
    with pytest.raises(SettingError, match="must be a course"):
        course.start(1, learner="Zoé")
    with pytest.raises(SettingError, match="'xx'"):
        course.Learner("Zoé", "xx")

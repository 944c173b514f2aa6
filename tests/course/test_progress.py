from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from icegames.course.progress import MAX_ENTRIES, Entry, Progress, Status, folder_key
from icegames.errors import CutShort, RecordError
from icegames.storage.files import decode
from icegames.storage.notes import gathering_notes
from tests.course.support import fresh_lesson
from tests.widgets.messages import fuzz, send, upload

SAMPLE = (Path(__file__).parents[1] / "fixtures/progress-format-1.txt").read_text(encoding="utf-8")
SAMPLE_2 = (Path(__file__).parents[1] / "fixtures/progress-format-2.txt").read_text(encoding="utf-8")

entries = st.builds(Entry, st.sampled_from(list(Status)[1:]), st.integers(0, 9999), st.integers(0, 9))
keys = st.tuples(
    st.integers(1, 12) | st.sampled_from(["1", "01-play", "шахматы"]),
    st.sampled_from(["trap", "big_tree", "name"]),
)
progresses = st.builds(Progress, st.just("=1+1 <b>Zoé</b> $x^$"), st.dictionaries(keys, entries, max_size=6))


def test_the_format_1_sample_reads_and_is_written_back_in_format_2():
    progress = Progress.from_text(SAMPLE)
    assert progress.name == "Zoé Lefèvre" and len(progress.entries) == 6
    assert progress.entry(1, "plan") == Entry(Status.SHOWN, tries=3, hints=2)
    assert progress.to_text() == SAMPLE.replace("format 1", "format 2") + "[end]\n"


@pytest.mark.parametrize(
    "data",
    [
        SAMPLE.encode("utf-8-sig"),
        SAMPLE.encode("utf-16"),
        SAMPLE.replace("\n", "\r\n").encode("cp1252"),
        SAMPLE.replace("\n", "\n\n").encode(),
        f"Devoir de maths\n\n{SAMPLE}-----\n".encode(),
        SAMPLE.replace(" ", "\xa0").encode(),
        SAMPLE.replace(",", ";").encode(),
        SAMPLE.replace(", ", "\t").encode(),
        SAMPLE.replace("Name:", "Nom :").replace("Lesson", "LEÇON").replace("solved", "résolu").encode(),
        (SAMPLE + "Lesson 1, trap: tried, tries 1, hints 0").encode(),
    ],
    ids=range(10),
)
def test_a_file_that_was_saved_again_reads_the_same(data):
    with gathering_notes() as notes:
        assert Progress.from_text(decode(data)) == Progress.from_text(SAMPLE)
    assert [note.line for note in notes] == [1] * data.startswith(b"Devoir")


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        (SAMPLE.replace("format 1", "format 3"), "newer icegames"),
        (SAMPLE.replace("shown", "brilliant"), "Line 6"),
        (SAMPLE[:-8], "Line 9"),
        (SAMPLE * 2, "second file"),
        ("b3,2,E", "not a progress file"),
        (SAMPLE + "".join(f"1 e{n} tried tries 1 hints 0\n" for n in range(MAX_ENTRIES)), "at most 2000"),
    ],
    ids=range(6),
)
def test_a_damaged_file_is_refused_with_its_cause(text, cause):
    with pytest.raises(RecordError, match=cause):
        Progress.from_text(text)


@settings(max_examples=200)
@given(st.integers(0, len(SAMPLE)), st.integers(0, 20), st.text(max_size=8))
def test_a_garbled_file_raises_only_our_error(start, length, junk):
    try:
        progress = Progress.from_text(SAMPLE[:start] + junk + SAMPLE[start + length :])
    except RecordError:
        return
    assert Progress.from_text(progress.to_text()) == progress


@given(progresses, progresses, progresses)
def test_copies_merge_in_any_order_and_lose_nothing(a, b, c):
    assert Progress.from_text(a.to_text()) == a == a.merged(a)
    assert a.merged(b).merged(c) == c.merged(b.merged(a))
    assert all(a.merged(b).entry(*key) >= entry for key, entry in a.entries.items())


def test_opening_a_file_adds_to_the_work_in_hand():
    panel = fresh_lesson(1).progress()
    upload(panel, "icegames progress, format 1\nLesson 1, plan: solved, tries 1, hints 0")
    screen = upload(panel, SAMPLE)
    assert screen["name"] == "Zoé Lefèvre" and screen["status"] == "4 of 8 done"
    assert panel.learner.progress.entry(1, "plan") == Entry(Status.SOLVED, tries=3, hints=2)


def test_another_learner_s_file_or_a_bad_one_changes_nothing():
    panel = fresh_lesson(1).progress()
    send(panel, "name", name=" Léo ")
    ids = panel.learner.progress.ids
    assert "belongs to Zoé Lefèvre" in upload(panel, SAMPLE)["problem"]["text"]
    assert upload(panel, b"\x00\x01\x00\x00")["problem"]
    assert panel.learner.progress == Progress("Léo", {}, ids)


def test_a_copy_that_arrives_after_its_learner_left_is_dropped():
    panel = fresh_lesson(1).progress()
    saved = send(panel, "name", name="zoe lefevre")["saved"]
    send(panel, "gather", receiver=saved["id"], source="a", time=1, text=SAMPLE)
    assert len(panel.learner.progress.entries) == 6
    assert send(panel, "leave")["saved"]["id"] != saved["id"]
    send(panel, "gather", receiver=saved["id"], source="b", time=2, text=SAMPLE)
    assert panel.learner.progress == Progress()


def test_on_binder_the_panel_asks_for_a_download(monkeypatch):
    monkeypatch.setattr("os.environ", {})
    assert not fresh_lesson(1).progress()._screen["binder"]
    monkeypatch.setattr("os.environ", {"BINDER_LAUNCH_HOST": "x"})
    assert fresh_lesson(1).progress()._screen["binder"]


def test_random_messages_never_spoil_the_file():
    panel = fresh_lesson(1).progress()

    def check():
        assert Progress.from_text(panel._screen["saved"]["text"]) == panel.learner.progress

    fuzz(panel, check, count=150, words=[SAMPLE, "Zoé"])


def test_format_2_also_names_folders():
    text = SAMPLE_2
    progress = Progress.from_text(text)
    assert progress.entry(1, "middle") == Entry(Status.SOLVED, tries=2, hints=1)
    assert progress.entry("01-play", "middle") == Entry(Status.TRIED, tries=1)
    assert progress.to_text() == text
    assert Progress.from_text(text.replace("Folder", "DOSSIER").replace(",", ";")) == progress


@given(st.text(max_size=20))
def test_any_folder_s_name_comes_back_from_a_file(name):
    progress = Progress("", {(folder_key(f"a{name}"[:15]), "trap"): Entry(Status.SOLVED)})
    assert Progress.from_text(progress.to_text()) == progress


def test_a_file_cut_anywhere_says_so_and_offers_only_what_was_there():
    whole = Progress.from_text(SAMPLE_2)
    for size in range(1, len(SAMPLE_2) - 1):
        with pytest.raises(CutShort) as cut:
            Progress.from_text(SAMPLE_2[:size])
        assert cut.value.part is None or whole.merged(cut.value.part) == whole
    panel = fresh_lesson(1).progress()
    assert upload(panel, SAMPLE_2[:-20])["problem"]["hasPart"] and not panel.learner.name
    assert "cut short" in send(panel, "open_part")["notes"][0]
    assert (len(panel.learner.progress.entries), panel.learner.progress.ids) == (2, whole.ids)


def test_a_corrected_name_keeps_the_learner_and_wins_over_older_copies():
    panel, other_tab = fresh_lesson(1).progress(), fresh_lesson(2).progress()
    before = send(panel, "name", name="Zeo")["saved"]
    after = send(panel, "rename", name="Zoé Martin")["saved"]
    assert before["kind"] == after["kind"]
    assert upload(panel, before["text"])["name"] == "Zoé Martin"
    assert [upload(other_tab, saved["text"])["name"] for saved in (before, after)] == ["Zeo", "Zoé Martin"]
    assert other_tab.learner.progress == panel.learner.progress


def test_opening_one_s_file_on_a_second_computer_joins_the_two_beginnings_and_says_so():
    lesson = fresh_lesson(1)
    send(lesson.progress(), "name", name="zoe lefevre")
    lesson.exercise("middle", 9)
    assert "begun separately" in upload(lesson.progress(), SAMPLE_2)["notes"][0]
    assert len(lesson.learner.progress.ids) == 3

import IPython
import IPython.display
import pytest

from icegames.search.progress import progress_bar


@pytest.fixture
def notebook(monkeypatch):
    """Stands in for a kernel, and gathers each text that an output shows."""

    class Kernel(list):
        kernel = True

        def update(self, bundle, **_):
            self.append(bundle.get("text/html", bundle["text/plain"]))
            return self

    shown = Kernel()
    monkeypatch.setattr(IPython, "get_ipython", lambda: shown)
    monkeypatch.setattr(IPython.display, "display", shown.update)
    return shown


@pytest.mark.parametrize(("total", "step", "text"), [(4, 1, "1/4"), (1, 0.25, "25%")])
def test_a_notebooks_bar_leaves_nothing(notebook, capsys, total, step, text):
    with progress_bar(total, "<b>", True, stays=True) as bar:
        bar.update(step)
        bar.refresh()
        assert f"&lt;b&gt; {text}" in notebook[-1]
    assert notebook[-1] == "" and capsys.readouterr() == ("", "")


def test_quick_work_makes_no_output_in_a_notebook(notebook):
    with progress_bar(1, "Counting", True, delay=1000) as bar:
        bar.update(1)
    assert notebook == []


@pytest.mark.parametrize(
    ("shown", "delay", "logged"), [(True, None, False), (True, 0, True), (False, 0, False)]
)
def test_a_log_gets_only_the_bar_of_work_that_lasts(capsys, shown, delay, logged):
    with progress_bar(5, "Solving", shown, done=2, delay=delay):
        pass
    assert ("2/5" in capsys.readouterr().err) == logged

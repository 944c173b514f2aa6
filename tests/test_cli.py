import json
import os
import subprocess
import sys

import nbformat
import pytest
from nbformat.sign import NotebookNotary

from icegames.cli import COMMANDS, main


@pytest.fixture
def launch(tmp_path, monkeypatch):
    """Runs a command, and returns the flags that it would start Jupyter with."""
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("JUPYTER_DATA_DIR", str(tmp_path / "data"))
    monkeypatch.setenv("JUPYTER_CONFIG_PATH", "")
    started = []
    for command in ("lab", "play"):
        monkeypatch.setattr(f"icegames.commands.{command}.serve", lambda _, flags: started.append(flags) or 0)

    def run(*words):
        assert main(words) == 0
        return started.pop()

    return run


def test_lab_copies_the_lessons_and_never_over_a_learners_work(launch, tmp_path):
    flags = launch("lab", "my class", "--language", "fr")
    assert {"--ServerApp.ip=127.0.0.1", "--LabApp.default_url=/lab/tree/fr/01-jouer.ipynb"} <= set(flags)
    mine, lost = tmp_path / "my class/fr/01-jouer.ipynb", tmp_path / "my class/en/01-play.ipynb"
    mine.write_text("my work")
    lost.unlink()
    launch("lab", "my class")
    assert mine.read_text() == "my work"
    assert NotebookNotary().check_signature(nbformat.read(lost, 4))


def test_other_flags_pass_to_jupyter_and_replace_our_defaults(launch, tmp_path):
    flags = launch("lab", "--port", "8900", "--ip", "localhost", "--no-browser", "here")
    assert flags[-3:] == ["--port=8900", "--ip=localhost", "--no-browser"]
    assert "--ServerApp.ip=127.0.0.1" not in flags and (tmp_path / "here/en").is_dir()


def test_play_serves_its_first_language_on_loopback_with_a_token(launch):
    page, *flags = launch("--language", "fr", "play")
    assert page.endswith("page.ipynb") and flags == ["--Voila.ip=127.0.0.1", "--template=icegames", "--token"]


@pytest.mark.parametrize("words", [["--token", "mine"], ["--token=mine"], ["--Voila.token=mine"]])
def test_play_keeps_a_users_token_off_the_servers_command_line(launch, monkeypatch, words):
    monkeypatch.setenv("JUPYTER_TOKEN", "another")
    assert launch("play", *words)[1:] == ["--Voila.ip=127.0.0.1", "--template=icegames", "--token"]
    assert os.environ["JUPYTER_TOKEN"] == "mine"


def test_copy_only_starts_no_server(launch, tmp_path, monkeypatch):
    monkeypatch.setattr("icegames.commands.lab.serve", lambda *_: pytest.fail("a server was started"))
    assert main(["lab", "--copy-only"]) == 0
    assert (tmp_path / "icegames-lessons/en/01-play.ipynb").is_file()


def test_a_file_in_the_way_is_named(tmp_path, capsys):
    (tmp_path / "file").touch()
    assert main(["lab", str(tmp_path / "file")]) == 1
    assert "a file is in the way" in capsys.readouterr().err


@pytest.mark.parametrize("command", COMMANDS)
def test_every_command_has_help(command, capsys):
    with pytest.raises(SystemExit, match="0"):
        main([command, "--help", "--language", "fr"])
    assert "la langue" in capsys.readouterr().out


def doctor(home):
    settings = {"JUPYTER_CONFIG_PATH": str(home), "JUPYTER_PATH": str(home), "PYTHONPATH": str(home)}
    command = [sys.executable, "-m", "icegames", "doctor"]
    return subprocess.run(command, env=os.environ | settings, capture_output=True, text=True, check=False)


@pytest.mark.slow
def test_the_doctor_finds_nothing_wrong_here(tmp_path):
    result = doctor(tmp_path)
    assert result.returncode == 0 and "Nothing is wrong" in result.stdout
    assert "Synapse-Ice solver runs" in result.stdout and "ACTOP solver runs" in result.stdout


@pytest.mark.slow
def test_the_doctor_names_each_cause(tmp_path):
    files = {
        "highspy.py": "raise ImportError('DLL load failed')",
        "labconfig/page_config.json": json.dumps({"disabledExtensions": {"jupyter-threejs": True}}),
        "labextensions/anywidget/package.json": json.dumps(
            {"name": "anywidget", "version": "0.6.0", "jupyterlab": {}}
        ),
        "kernels/python3/kernel.json": json.dumps(
            {"argv": [str(tmp_path / "gone")], "display_name": "Old", "language": "python"}
        ),
    }
    for name, content in files.items():
        (tmp_path / name).parent.mkdir(parents=True, exist_ok=True)
        (tmp_path / name).write_text(content)
    result = doctor(tmp_path)
    assert result.returncode == 1
    for cause in (
        "DLL load failed",
        "jupyter-threejs is disabled",
        "another version of anywidget",
        "cannot import icegames",
    ):
        assert cause in result.stdout

import pytest

from tests.browser.jupyter import Notebook, chromium, lab_server


@pytest.fixture(scope="session")
def browser():
    with chromium() as browser:
        yield browser


@pytest.fixture(scope="session")
def lab(tmp_path_factory):
    with lab_server(tmp_path_factory.mktemp("lab")) as server:
        yield server


@pytest.fixture
def notebook(browser, lab):
    """Opens JupyterLab on the given cells and runs them. The test fails on any console error of ours."""
    opened = []

    def run(*cells, **options):
        opened.append(Notebook(browser, lab, **options))
        return opened[-1].create(*cells).run_all()

    yield run
    errors = [error for tab in opened for error in tab.errors]
    for tab in opened:
        tab.context.close()
    lab.stop_kernels()
    assert not errors

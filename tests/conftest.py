from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings

import icegames

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=60,
    suppress_health_check=list(HealthCheck),
)
settings.register_profile("quick", settings.get_profile("seeded"), max_examples=15)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    for item in items:
        if item.path.is_relative_to(Path(__file__).parent / "browser"):
            item.add_marker("slow")


@pytest.fixture(autouse=True)
def english():
    icegames.set_language("en")
    yield
    icegames.set_language("en")

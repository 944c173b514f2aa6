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
settings.load_profile("seeded")


@pytest.fixture(autouse=True)
def english():
    icegames.set_language("en")
    yield
    icegames.set_language("en")

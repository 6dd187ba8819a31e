import os
from pathlib import Path

import pytest
from hypothesis import settings

settings.register_profile("seeded", derandomize=True, deadline=None, database=None, max_examples=60)
settings.load_profile("seeded")


@pytest.fixture(scope="session")
def cases():
    return Path(__file__).parent / "cases"


@pytest.fixture(scope="session")
def corpus():
    folder = os.environ.get("SG40K_CORPUS")
    if not folder:
        pytest.skip("set SG40K_CORPUS to a folder of community catalogues and rosters")
    return Path(folder)

import pytest


def pytest_generate_tests(metafunc):
    if "fault_seed" in metafunc.fixturenames:
        limit = pytest.mark.timeout(metafunc.config.getoption("--fault-minutes") * 90 + 600)
        seeds = metafunc.config.getoption("--fault-seed") or [1]
        metafunc.parametrize("fault_seed", [pytest.param(seed, marks=limit) for seed in seeds])

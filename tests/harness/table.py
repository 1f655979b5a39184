from rollbook.testing import Events, Table  # noqa: F401

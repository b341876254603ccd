import pytest
from hosting import host
from support import Sandbox

from .code_course import write_course


@pytest.fixture(scope="package")
def code_site(pyodide, tmp_path_factory):
    sandbox = Sandbox(tmp_path_factory.mktemp("code"))
    write_course(sandbox)
    return sandbox.build()


@pytest.fixture
def server(code_site):
    with host(code_site) as server:
        yield server

import tomllib

import pytest

from tests.support.commands import manage
from tests.support.servers import ROOT

pytestmark = pytest.mark.slow


@pytest.mark.parametrize("arguments", [["--version"], ["version"], ["serve", "--version"]])
def test_the_version_is_kostkys_own_and_asking_makes_no_data_folder(tmp_path, arguments):
    project = tomllib.loads((ROOT / "pyproject.toml").read_text())["project"]
    assert manage(tmp_path / "data", *arguments).stdout == f"{project['version']}\n"
    assert not list(tmp_path.iterdir())

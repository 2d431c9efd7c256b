"""Settings as people write them in a file."""

import os
import shutil
import subprocess
import sys
from pathlib import Path
from unittest.mock import patch

import pytest

from kostky_site.hosting import env_file, environment
from kostky_site.hosting.env_file import BadSetting
from tests.support.commands import assert_stopped_with_one_line, bare_environment, manage
from tests.support.servers import ROOT


@pytest.fixture(autouse=True)
def nothing_set(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(env_file, "_places", {})
    with patch.dict(os.environ, clear=True):
        yield


def load(content, encoding="utf-8"):
    Path(".env").write_bytes(content.encode(encoding))
    env_file.load(Path(".env"))


@pytest.mark.parametrize(
    "form",
    [
        "KOSTKY_CONTACT={}",
        "KOSTKY_CONTACT = {} \n",
        "\ufeffKOSTKY_CONTACT={}\r\n",
        "# Ours\n\n  export KOSTKY_CONTACT={}\n",
        'KOSTKY_CONTACT="{}" # a comment\n',
        "KOSTKY_CONTACT='{}'\n",
        "KOSTKY_CONTACT={}\t# a comment\n",
        "KOSTKY_CONTACT=earlier\nKOSTKY_CONTACT={}\n",
    ],
)
def test_the_usual_ways_to_write_a_line_mean_the_same(form):
    load(form.format("Žofie <klub@example.org>"))
    assert environment.text("KOSTKY_CONTACT") == "Žofie <klub@example.org>"


@pytest.mark.parametrize(
    ("written", "value"),
    [
        ("'a$b ${HOME}'", "a$b ${HOME}"),
        ("5$", "5$"),
        ('"Discord #kostky"', "Discord #kostky"),
        ("a#b", "a#b"),
        ("#ab", "#ab"),
        ("'kabinet #12' #ours", "kabinet #12"),
        ("ab # see ticket #12", "ab"),
    ],
)
def test_a_value_may_hold_a_dollar_or_a_hash(written, value):
    load(f"KOSTKY_SECRET_KEY={written}")
    assert environment.text("KOSTKY_SECRET_KEY") == value


@pytest.mark.parametrize("empty", ["", '""', " # none yet"])
def test_an_empty_value_counts_as_unset(empty):
    load(f"KOSTKY_STARTS_PER_HOUR={empty}")
    assert environment.count("KOSTKY_STARTS_PER_HOUR", 120) == 120


def test_the_environment_wins_unless_it_is_empty():
    os.environ.update(KOSTKY_CONTACT="the shell", KOSTKY_BIND="")
    load("KOSTKY_CONTACT=the file\nKOSTKY_BIND=localhost:81")
    assert environment.text("KOSTKY_CONTACT") == "the shell"
    assert environment.bind() == "localhost:81"


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("DATABASE_URL: postgres://me:hunter2@db/kostky", "NAME=value"),
        ("DATABASE_URL:postgres://me:hunter2@db/kostky?sslmode=require", "NAME=value"),
        ("KOSTKY_HOLD_FLAGGED", "NAME=value"),
        ('KOSTKY_SECRET_KEY="hunter2', "quotes in pairs"),
        ("KOSTKY_DATA_DIR=$HOME/kostky", "single quotes"),
        ('KOSTKY_SECRET_KEY="hunter2${x}"', "single quotes"),
        ("KOSTKY_HOLD_FLAGED=true", "Did you mean KOSTKY_HOLD_FLAGGED"),
        ("kostky_site_url=https://a.org", "Did you mean KOSTKY_SITE_URL"),
        ("DATABSE_URL=postgres://me:hunter2@db/kostky", "Did you mean DATABASE_URL"),
        ("KOSTKY_PORT=8080", "is no setting"),
        ("SITE_URL=https://a.org", "Did you mean KOSTKY_SITE_URL"),
        ("data_dir=/srv/kostky", "Did you mean KOSTKY_DATA_DIR"),
        ("SECRET_KEY=hunter2", "Did you mean KOSTKY_SECRET_KEY"),
        ("KOSTKY_CONTACT=Jan, kabinet #12", "single quotes"),
        ("KOSTKY_CONTACT=Jan, kabinet # 12", "single quotes"),
        ("KOSTKY_CONTACT = #kostky na Discordu", "single quotes"),
        ("KOSTKY_SECRET_KEY=hunter2 #x", "single quotes"),
    ],
)
def test_a_line_that_could_be_misread_is_refused_by_its_number(line, cause):
    with pytest.raises(BadSetting, match=rf"\.env, line 4\b.*{cause}") as error:
        load(f"# Ours\nHTTP_PORT=80\n\n{line}\n")
    assert "hunter2" not in str(error.value)


def test_a_bad_value_is_named_with_its_line():
    load("\nKOSTKY_HOLD_FLAGGED=flase")
    with pytest.raises(BadSetting, match=r"KOSTKY_HOLD_FLAGGED \(.env, line 2\) must be true or false"):
        environment.switch("KOSTKY_HOLD_FLAGGED")


@pytest.mark.parametrize("encoding", ["cp1250", "utf-16"])
def test_a_file_in_another_encoding_is_refused_with_the_cause(encoding):
    def read():
        load("KOSTKY_CONTACT=Žofie Šťastná\n", encoding)
        environment.text("KOSTKY_CONTACT")

    with pytest.raises(BadSetting, match=r"line 1.* not UTF-8"):
        read()


@pytest.mark.parametrize("quoted", ['"data"', "'data'", "„data“", "‘data’", "»data«", 'data"', "'data"])
def test_a_folder_in_literal_quotes_starts_no_empty_site(tmp_path, quoted):
    os.environ["KOSTKY_DATA_DIR"] = quoted
    with pytest.raises(BadSetting, match=r"KOSTKY_DATA_DIR has (quotes|a quote)"):
        environment.data_dir(Path("default"))
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize(
    ("in_the_shell", "folder"), [("", "checkout/mydata"), ("mydata", "checkout/mydata"), ("other", "other")]
)
def test_a_relative_folder_lies_beside_the_file_that_names_it(tmp_path, in_the_shell, folder):
    os.environ["KOSTKY_DATA_DIR"] = in_the_shell
    file = tmp_path / "checkout" / ".env"
    file.parent.mkdir()
    file.write_text("KOSTKY_DATA_DIR=mydata\n")
    env_file.load(file)
    assert environment.data_dir(Path("default")) == tmp_path / folder


def test_composes_own_names_pass_and_a_value_that_is_no_text_takes_any_comment():
    load("HTTP_PORT=80\nHTTPS_PORT=443\nIPV6=1\nWEB_REPLICAS=2\nKOSTKY_PROXY_COUNT=1 #Caddy")
    assert environment.count("KOSTKY_PROXY_COUNT", 0) == 1


@pytest.mark.parametrize("name", ["S3_SECRET_KEY", "MY_SITE_URL", "PG_DATA_DIR", "TEST_DATABASE_URL"])
def test_another_programs_setting_passes_whatever_its_value(name):
    load(f"{name}=a$b #c")
    assert name in os.environ


def test_a_windows_folder_is_taken_as_written_or_refused():
    load("KOSTKY_DATA_DIR=C:\\Users\\Učitel češtiny\\tabule")
    assert environment.text("KOSTKY_DATA_DIR") == "C:\\Users\\Učitel češtiny\\tabule"
    os.environ.clear()
    load('KOSTKY_DATA_DIR="C:\\tabule"')
    with pytest.raises(BadSetting, match="single quotes"):
        environment.data_dir(Path("default"))


@pytest.mark.parametrize("contact", ['"Klub" <klub@example.org>', '"a" or "b"', "„Klub“ nebo „Petr“"])
def test_free_text_keeps_its_own_quotes(contact):
    os.environ["KOSTKY_CONTACT"] = contact
    assert environment.text("KOSTKY_CONTACT") == contact


def test_a_misspelled_name_in_the_environment_is_refused_but_not_another_programs():
    os.environ.update(KOSTKY_PORT="1", KOSTKY_SERVICE_HOST="1", DATABASE_URI="1")
    load("")
    os.environ["KOSTKY_SITEURL"] = "https://kostky.example.org"
    with pytest.raises(BadSetting, match="Did you mean KOSTKY_SITE_URL"):
        load("")


@pytest.mark.slow
def test_a_named_file_that_is_missing_stops_the_start(tmp_path):
    result = manage(tmp_path, "check", KOSTKY_ENV_FILE=tmp_path / "gone.env")
    assert_stopped_with_one_line(result)
    assert "gone.env cannot be read" in result.stderr


@pytest.mark.slow
def test_a_checkout_reads_its_own_file_from_any_folder(tmp_path):
    checkout = tmp_path / "checkout"
    shutil.copytree(ROOT / "kostky_site", checkout / "kostky_site")
    (checkout / ".env").write_text("DATABASE_URL = postgres://db/club\n")
    code = "from kostky_site.settings import DATABASES; print(DATABASES['default']['NAME'])"
    variables = bare_environment(PYTHONPATH=checkout, KOSTKY_ENV_FILE="")
    assert subprocess.check_output([sys.executable, "-c", code], env=variables, text=True) == "club\n"


@pytest.mark.slow
def test_the_file_is_utf_8_under_any_locale(tmp_path):
    Path(".env").write_text("KOSTKY_CONTACT=Žofie\n")
    code = "from django.conf import settings; print(ascii(settings.KOSTKY_CONTACT))"
    variables = {"KOSTKY_ENV_FILE": tmp_path / ".env", "LC_ALL": "C", "PYTHONUTF8": 0}
    assert manage(tmp_path, "shell", "--no-imports", "-c", code, **variables).stdout == "'\\u017dofie'\n"

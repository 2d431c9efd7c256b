"""Settings as people write them in .env files, which not every reader of such files tidies."""

from pathlib import Path

import pytest

from kostky_site.hosting import checks, environment
from tests.support.commands import manage

QUOTED = ['"{}"', "'{}'", ' "{}" ', "{}\r", '"{}"\r', '"{}" # a comment', "'{}'  # it's a comment"]
COMMENTED = ["{} # a comment", '{}\t# say "no"']
STRAY_QUOTES = ['"a', 'a"', "'a", "„a“", "“a”", "«a»"]
UNEXPANDED = ["$HOME/a", "${HOME}/a", "%APPDATA%/a", "<path>", "my\\ data"]
OTHER_SLIPS = ["a # data", "=a", "a;", "a KOSTKY_BIND=b", "file://a", "a\u200b"]


@pytest.fixture(autouse=True)
def in_an_empty_folder(monkeypatch, tmp_path):
    monkeypatch.chdir(tmp_path)


def data_dir():
    return environment.data_dir(Path("default"))


@pytest.mark.parametrize("form", QUOTED + COMMENTED)
def test_quotes_and_comments_change_no_setting(monkeypatch, tmp_path, form):
    for variable, value, read in [
        ("KOSTKY_BIND", "127.0.0.1:8001", environment.bind),
        ("KOSTKY_SITE_URL", "https://kostky.example.org", environment.site_url),
        ("KOSTKY_PROXY_COUNT", "2", lambda: environment.count("KOSTKY_PROXY_COUNT", 0)),
        ("KOSTKY_HOLD_FLAGGED", "true", lambda: environment.switch("KOSTKY_HOLD_FLAGGED")),
        ("DATABASE_URL", "postgres://kostky:pass@db/kostky", lambda: environment.database(tmp_path)),
    ]:
        monkeypatch.setenv(variable, value)
        clean = read()
        monkeypatch.setenv(variable, form.format(value))
        assert read() == clean


@pytest.mark.parametrize("form", QUOTED)
def test_quotes_change_neither_the_folder_nor_the_key(monkeypatch, tmp_path, form):
    monkeypatch.setenv("KOSTKY_DATA_DIR", form.format(tmp_path / "our club"))
    monkeypatch.setenv("KOSTKY_SECRET_KEY", form.format("a #1 key"))
    assert data_dir() == tmp_path / "our club"
    assert environment.secret_key(tmp_path) == "a #1 key"


@pytest.mark.parametrize("empty", ['""', "''", "# none yet"])
def test_empty_quotes_or_a_bare_comment_count_as_unset(monkeypatch, empty):
    monkeypatch.setenv("KOSTKY_STARTS_PER_HOUR", empty)
    assert environment.count("KOSTKY_STARTS_PER_HOUR", 120) == 120


@pytest.mark.parametrize("contact", ["Discord #kostky", '"Klub" <klub@example.org>', '"a" or "b"'])
def test_free_text_keeps_its_own_quotes_and_hashes(monkeypatch, contact):
    monkeypatch.setenv("KOSTKY_CONTACT", contact)
    assert environment.free_text("KOSTKY_CONTACT") == contact


@pytest.mark.parametrize("slip", STRAY_QUOTES + UNEXPANDED + OTHER_SLIPS)
def test_a_slip_in_the_folders_name_is_named_and_starts_no_empty_site(monkeypatch, tmp_path, slip):
    monkeypatch.setenv("KOSTKY_DATA_DIR", slip)
    with pytest.raises(environment.BadSetting, match="KOSTKY_DATA_DIR has"):
        data_dir()
    assert not list(tmp_path.iterdir())


def test_a_folder_that_exists_may_have_any_name(monkeypatch, tmp_path):
    (tmp_path / "club #2").mkdir()
    monkeypatch.setenv("KOSTKY_DATA_DIR", "club #2")
    assert data_dir() == tmp_path / "club #2"


def test_a_site_that_grew_in_a_folder_with_quotes_is_not_left_behind(monkeypatch):
    Path('"data"').mkdir()
    Path('"data"/kostky.sqlite3').touch()
    monkeypatch.setenv("KOSTKY_DATA_DIR", '"data"')
    with pytest.raises(environment.BadSetting, match="Move the data"):
        data_dir()


def test_a_key_that_was_once_read_with_its_quotes_is_still_accepted(monkeypatch):
    monkeypatch.setenv("KOSTKY_SECRET_KEY", '"key"')
    assert environment.earlier_secret_keys() == ['"key"']


@pytest.mark.parametrize(
    "name",
    [
        "KOSTKY_SITEURL",
        "KOSTKY_SITE_URL ",
        "kostky_site_url",
        "\ufeffKOSTKY_SITE_URL",
        "export KOSTKY_SITE_URL",
    ],
)
def test_a_misspelled_name_gets_a_warning_with_the_right_one(monkeypatch, name):
    monkeypatch.setenv(name, "https://kostky.example.org")
    assert [warning.hint for warning in checks.names_are_spelled_right()] == ["Did you mean KOSTKY_SITE_URL?"]


@pytest.mark.parametrize("name", ["KOSTKY_PORT", "KOSTKY_SERVICE_HOST", "DATABASE_HOST", "DATABASE_USER"])
def test_another_programs_variable_gets_none(monkeypatch, name):
    monkeypatch.setenv(name, "1")
    assert not checks.names_are_spelled_right()


@pytest.mark.slow
def test_an_env_file_that_nobody_has_loaded_gets_a_warning(tmp_path):
    Path(".env").write_text("# Ours\r\nexport KOSTKY_PROXY_COUNT = 1\r\n", "utf-8-sig")
    assert "KOSTKY_PROXY_COUNT in .env is ignored" in manage(tmp_path, "check", folder=tmp_path).stderr
    assert not manage(tmp_path, "check", folder=tmp_path, KOSTKY_PROXY_COUNT=1).stderr


@pytest.mark.parametrize("key", ["# set me", "$(openssl rand -hex 32)", "`pwgen`", '"${KEY}"', "$KEY"])
def test_a_slip_in_place_of_the_secret_key_gets_a_warning(monkeypatch, key):
    monkeypatch.setenv("KOSTKY_SECRET_KEY", key)
    assert [warning.id for warning in checks.secret_key_is_no_slip()] == ["kostky.W005"]


@pytest.mark.parametrize("key", ["", "#k2$(x)9&z", "$(k2#x9&z)", "$k2x9z"])
def test_a_random_key_may_begin_with_any_sign(monkeypatch, key):
    monkeypatch.setenv("KOSTKY_SECRET_KEY", key)
    assert not checks.secret_key_is_no_slip()


@pytest.mark.parametrize(
    ("contact", "warnings"),
    [
        ("klub@example.org # ask Pavel", ["kostky.W006"]),
        ("# none yet", ["kostky.W006"]),
        ('"klub@example.org" # ask Pavel', []),
        ("Discord #kostky", []),
    ],
)
def test_a_comment_that_would_be_shown_with_the_contact_gets_a_warning(monkeypatch, contact, warnings):
    monkeypatch.setenv("KOSTKY_CONTACT", contact)
    assert [warning.id for warning in checks.contact_has_no_comment()] == warnings

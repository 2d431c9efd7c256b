from concurrent.futures import ThreadPoolExecutor

import pytest

from kostky_site.hosting import environment
from tests.support.commands import assert_stopped_with_one_line, manage
from tests.support.servers import HOST, free_port

NO_SERVER = f"postgres://user:hunter2@{HOST}:{{closed}}/kostky"


@pytest.mark.slow
@pytest.mark.parametrize(
    ("variable", "value"),
    [
        ("KOSTKY_DATA_DIR", "/dev/null/data"),
        ("KOSTKY_DATA_DIR", "~nobody-at-all/data"),
        ("DATABASE_URL", f"{NO_SERVER}?sslmod=require"),
        ("DATABASE_URL", f"{NO_SERVER}?pool=true"),
        ("DATABASE_URL", "mysql://user:hunter2@localhost/kostky"),
        ("DATABASE_URL", NO_SERVER),
        ("KOSTKY_BIND", "localhost:99999"),
        ("KOSTKY_SITE_URL", "kostky.example.org"),
        ("KOSTKY_PROXY_COUNT", "-1"),
        ("KOSTKY_STARTS_PER_HOUR", "many"),
        ("KOSTKY_HOLD_FLAGGED", "perhaps"),
        ("KOSTKY_CONTACT", "Žofie".encode("cp1250").decode(errors="surrogateescape")),
    ],
)
def test_a_bad_value_stops_the_start_with_one_line_that_names_it(tmp_path, variable, value):
    variables = {"KOSTKY_BIND": f"{HOST}:0", variable: value.format(closed=free_port())}
    result = manage(variables.pop("KOSTKY_DATA_DIR", tmp_path), "serve", **variables)
    assert_stopped_with_one_line(result)
    assert variable in result.stderr
    assert "hunter2" not in result.stderr


@pytest.mark.parametrize("spell", [str.lower, str.upper, str.title])
@pytest.mark.parametrize(
    ("on", "off"), [("true", "false"), ("t", "f"), ("yes", "no"), ("y", "n"), ("on", "off"), ("1", "0")]
)
def test_a_switch_takes_the_usual_words_in_any_case(monkeypatch, spell, on, off):
    monkeypatch.setenv("KOSTKY_HOLD_FLAGGED", spell(on))
    assert environment.switch("KOSTKY_HOLD_FLAGGED") is True
    monkeypatch.setenv("KOSTKY_HOLD_FLAGGED", spell(off))
    assert environment.switch("KOSTKY_HOLD_FLAGGED") is False


@pytest.mark.parametrize(
    ("given", "number"), [("0", 0), (" 7 ", 7), ("+7", 7), ("007", 7), ("1_000", 1000), ("-0", 0), ("", 120)]
)
def test_a_count_is_any_whole_number_that_python_reads(monkeypatch, given, number):
    monkeypatch.setenv("KOSTKY_STARTS_PER_HOUR", given)
    assert environment.count("KOSTKY_STARTS_PER_HOUR", 120) == number


@pytest.mark.parametrize("given", ["-1", "1.5", "1e3", "many"])
def test_a_count_is_nothing_else(monkeypatch, given):
    monkeypatch.setenv("KOSTKY_STARTS_PER_HOUR", given)
    with pytest.raises(environment.BadSetting, match="KOSTKY_STARTS_PER_HOUR"):
        environment.count("KOSTKY_STARTS_PER_HOUR", 120)


def test_options_in_the_database_url_win_over_the_defaults(monkeypatch, tmp_path):
    monkeypatch.setenv("DATABASE_URL", "postgresql://db/kostky?server_side_binding=false&sslmode=require")
    options = environment.database(tmp_path)["OPTIONS"]
    assert options["server_side_binding"] is False
    assert options["sslmode"] == "require"


@pytest.mark.parametrize(
    ("given", "origin"),
    [
        (" HTTPS://Kostky.Example.org/ ", "https://kostky.example.org"),
        ("https://kostky.example.org:443", "https://kostky.example.org"),
        ("http://192.168.1.5:8000", "http://192.168.1.5:8000"),
        ("http://[fd00::5]:8000", "http://[fd00::5]:8000"),
        ("https://háčky.example", "https://xn--hky-ela4t.example"),
    ],
)
def test_the_site_address_is_read_as_a_browser_would_send_it(monkeypatch, given, origin):
    monkeypatch.setenv("KOSTKY_SITE_URL", given)
    assert environment.site_url() == origin


@pytest.mark.parametrize(
    "rest", ["", "a.org/kostky", "a.org?x", "a.org:0", "a.org:x", "a b", "me@a.org", "*"]
)
def test_a_site_address_is_a_host_and_no_more(monkeypatch, rest):
    monkeypatch.setenv("KOSTKY_SITE_URL", f"https://{rest}")
    with pytest.raises(environment.BadSetting):
        environment.site_url()


def test_all_who_start_at_once_get_the_same_secret_key(tmp_path):
    with ThreadPoolExecutor(8) as pool:
        keys = list(pool.map(environment.secret_key, [tmp_path] * 8))
    assert len(set(keys)) == 1
    assert len(keys[0]) >= 50
    assert [file.name for file in tmp_path.glob("secret_key*")] == ["secret_key"]


def test_a_secret_key_needs_sixteen_characters(monkeypatch, tmp_path):
    monkeypatch.setenv("KOSTKY_SECRET_KEY", "x" * 16)
    assert environment.secret_key(tmp_path) == "x" * 16
    monkeypatch.setenv("KOSTKY_SECRET_KEY", "x" * 15)
    with pytest.raises(environment.BadSetting, match="KOSTKY_SECRET_KEY has fewer than 16"):
        environment.secret_key(tmp_path)


@pytest.mark.slow
def test_check_deploy_is_clean_with_an_https_address(tmp_path):
    result = manage(tmp_path, "check", "--deploy", KOSTKY_SITE_URL="https://kostky.example.org")
    assert result.stdout == "System check identified no issues (2 silenced).\n"
    assert result.stderr == ""


@pytest.mark.slow
def test_check_deploy_names_what_the_host_should_change(tmp_path):
    assert "KOSTKY_SITE_URL" in manage(tmp_path, "check", "--deploy").stderr


@pytest.mark.slow
@pytest.mark.parametrize(
    ("file", "content", "command", "advice"),
    [
        ("secret_key", "\n", "serve", "Delete it"),
        ("kostky.sqlite3", "no database" * 100, "serve", "restore a backup"),
        ("kostky.sqlite3", "", "audit", "Run migrate"),
    ],
    ids=["an empty key", "a damaged database", "no tables"],
)
def test_a_data_folder_that_is_of_no_use_gets_one_line_of_advice(tmp_path, file, content, command, advice):
    (tmp_path / file).write_text(content)
    result = manage(tmp_path, command, KOSTKY_BIND=f"{HOST}:0")
    assert_stopped_with_one_line(result)
    assert advice in result.stderr

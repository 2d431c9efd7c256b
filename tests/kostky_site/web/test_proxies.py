import pytest
from django.http import HttpResponse
from django.test import RequestFactory

from kostky_site.web.proxies import forwarded, warn_once

PEER = "127.0.0.1"


def seen_behind_proxies(**headers):
    request = RequestFactory().get("/", **headers)
    forwarded(lambda request: HttpResponse())(request)
    return request


@pytest.mark.parametrize(
    ("proxies", "header", "address"),
    [
        (0, "192.0.2.1", PEER),
        (1, "192.0.2.1", "192.0.2.1"),
        (1, "192.0.2.66, 192.0.2.1", "192.0.2.1"),
        (2, "192.0.2.66, 2001:db8::1, 192.0.2.2", "2001:db8::1"),
        (2, "192.0.2.66", PEER),
        (1, "203.0.113.3:50001", "203.0.113.3"),
        (1, "[2001:db8::1]:50001", "2001:db8::1"),
        (1, "[2001:db8::1]:443", "2001:db8::1"),
        (1, "[2001:db8::1]", "2001:db8::1"),
        (1, "192.0.2.66, 10.0.0.7", "10.0.0.7"),
        (1, "192.0.2.66, nonsense", PEER),
        (2, "203.0.113.3:50001,192.0.2.2:443", "203.0.113.3"),
        (1, "nonsense", PEER),
        (1, "", PEER),
    ],
)
def test_only_what_the_trusted_proxies_wrote_is_the_clients_address(settings, proxies, header, address):
    settings.KOSTKY_PROXY_COUNT = proxies
    assert seen_behind_proxies(HTTP_X_FORWARDED_FOR=header).META["REMOTE_ADDR"] == address


@pytest.mark.parametrize(
    ("https_site", "proxies", "header", "scheme"),
    [
        (False, 0, "https", "http"),
        (False, 1, "https", "https"),
        (False, 1, "HTTPS", "https"),
        (True, 0, "http", "https"),
        (True, 1, "", "https"),
        (True, 1, "https, http", "http"),
        (True, 2, "https, http", "https"),
        (True, 2, "https", "https"),
    ],
)
def test_the_scheme_is_the_sites_unless_a_trusted_proxy_says(settings, https_site, proxies, header, scheme):
    settings.HTTPS = https_site
    settings.KOSTKY_PROXY_COUNT = proxies
    assert seen_behind_proxies(HTTP_X_FORWARDED_PROTO=header).scheme == scheme


@pytest.mark.parametrize(
    ("proxies", "headers", "warnings"),
    [
        (0, {}, 0),
        (1, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, 0),
        (0, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, 1),
        (1, {"HTTP_X_REAL_IP": "192.0.2.1"}, 1),
        (2, {"HTTP_X_FORWARDED_FOR": "192.0.2.1"}, 1),
    ],
)
def test_the_log_says_once_when_visitors_share_a_proxys_address(settings, caplog, proxies, headers, warnings):
    settings.KOSTKY_PROXY_COUNT = proxies
    warn_once.cache_clear()
    for _ in range(3):
        seen_behind_proxies(**headers)
    assert caplog.text.count("KOSTKY_PROXY_COUNT") == warnings

"""Which address links lead to under `serve --lan`. tests/faults/test_lan.py has real interfaces."""

import socket
from types import SimpleNamespace

import psutil
import pytest
from django.template import RequestContext, Template
from selectolax.lexbor import LexborHTMLParser

from games.web import lan
from games.web.responses import public_url
from tests.support.visitors import Visitor

CARD = {"flags": "up,broadcast,running", "hardware": "3c:22:fb:01:02:03"}
TUNNEL = {"flags": "up,pointopoint,running", "hardware": ""}
WIRED = ("enp3s0", "172.16.4.7", "255.255.255.0", CARD)
WIRELESS = ("wlan0", "10.1.2.3", "255.255.0.0", CARD)


@pytest.fixture
def plug_in(monkeypatch, settings):
    """Gives the machine these interfaces, and turns `--lan` on."""
    settings.KOSTKY_LAN_PORT = 8000
    settings.ALLOWED_HOSTS = ["localhost"]

    def plug(*interfaces):
        states, addresses = {}, {}
        for name, address, mask, kind in interfaces:
            states[name] = SimpleNamespace(isup=True, flags=kind["flags"])
            addresses[name] = [
                SimpleNamespace(family=socket.AF_INET, address=address, netmask=mask),
                SimpleNamespace(family=psutil.AF_LINK, address=kind["hardware"]),
            ]
        monkeypatch.setattr(psutil, "net_if_stats", lambda: states)
        monkeypatch.setattr(psutil, "net_if_addrs", lambda: addresses)

    return plug


@pytest.mark.parametrize(
    ("likely", "unlikely"),
    [
        (WIRED, ("proton0", "10.2.0.2", "255.255.255.255", CARD)),
        (WIRED, ("school", "192.168.9.5", "255.255.255.0", TUNNEL)),
        (WIRED, ("Ethernet 2", "192.168.56.1", "255.255.255.0", CARD)),
        (WIRED, ("wlan0", "169.254.3.4", "255.255.0.0", CARD)),
        (WIRED, ("bridge100", "192.168.64.1", "255.255.255.0", CARD)),
        (WIRED, ("ztabc", "192.168.191.7", "255.255.255.0", CARD)),
        (WIRELESS, WIRED),
        (("Wi-Fi", "172.20.1.9", "255.255.0.0", CARD), ("Ethernet", "192.168.1.9", "255.255.255.0", CARD)),
        (("bridge100", "192.168.2.1", "255.255.255.0", CARD), ("en0", "192.168.1.9", "255.255.255.0", CARD)),
        (("Připojení k místní síti* 2", "192.168.137.1", "255.255.255.0", CARD), WIRELESS),
    ],
    ids=lambda interface: interface[0],
)
def test_the_network_that_can_have_phones_comes_first(plug_in, likely, unlikely):
    plug_in(unlikely, ("lo", "127.0.0.1", "255.0.0.0", CARD), likely)
    assert [network.address for network in lan.networks()] == [likely[1], unlikely[1]]


@pytest.fixture
def teacher(db):
    return Visitor(HTTP_HOST="localhost:8000")


def link_for(visitor):
    return public_url(visitor.get("/rules/").response.wsgi_request, "/")


def test_the_address_follows_the_network(plug_in, teacher):
    pupil = Visitor(HTTP_HOST="172.16.4.7:8000", REMOTE_ADDR="172.16.4.50")
    plug_in(WIRELESS)
    assert link_for(teacher) == "http://10.1.2.3:8000/"
    assert pupil.get("/rules/").status == 400
    plug_in(WIRED)
    assert link_for(teacher) == "http://172.16.4.7:8000/"
    assert pupil.get("/rules/").status == 200
    plug_in()
    assert link_for(teacher) == "http://localhost:8000/"


def test_a_phones_links_keep_the_address_that_it_came_by(plug_in, db):
    plug_in(WIRELESS, WIRED)
    assert (
        link_for(Visitor(HTTP_HOST="172.16.4.7:8000", REMOTE_ADDR="172.16.4.50")) == "http://172.16.4.7:8000/"
    )


def offered_to(visitor):
    context = RequestContext(visitor.get("/rules/").response.wsgi_request)
    picker = Template("{% load lan %}{% address_picker '/rules/' %}").render(context)
    return [button.attributes["value"] for button in LexborHTMLParser(picker).css("[name=address]")]


def test_the_teachers_pick_holds_while_the_machine_has_that_address(plug_in, teacher):
    plug_in(WIRELESS, WIRED)
    assert offered_to(teacher) == ["172.16.4.7"]
    picked = teacher.post("/address/", {"address": "172.16.4.7", "next": "/rules/"}, follow=False)
    assert picked.response["Location"] == "/rules/"
    assert link_for(teacher) == "http://172.16.4.7:8000/"
    assert offered_to(teacher) == ["10.1.2.3"]
    plug_in(WIRELESS)
    assert link_for(teacher) == "http://10.1.2.3:8000/"
    assert offered_to(teacher) == []
    assert teacher.post("/address/", {"address": "172.16.4.7"}).status == 422


def test_without_lan_there_is_nothing_to_pick(teacher):
    assert offered_to(teacher) == []
    assert teacher.post("/address/", {"address": "10.1.2.3"}).status == 404

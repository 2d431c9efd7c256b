import socket

from tests.kostky_site.hosting.test_serve import HALF_SENT
from tests.support.servers import HOST, TIMEOUT


def test_silent_and_half_sent_requests_are_closed_after_a_while(new_site):
    with new_site("sqlite") as site:
        clients = [socket.create_connection((HOST, site.port), TIMEOUT) for _ in HALF_SENT]
        for client, beginning in zip(clients, HALF_SENT, strict=True):
            client.sendall(beginning)
        assert [client.recv(1) for client in clients] == [b""] * len(clients)

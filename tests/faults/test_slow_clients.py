import socket

from bench.servers import HOST, PATIENCE
from tests.site.test_serve import HALF_SENT


def test_silent_and_half_sent_requests_are_closed_after_a_while(new_site):
    with new_site("sqlite") as site:
        clients = [socket.create_connection((HOST, site.port), PATIENCE) for _ in HALF_SENT]
        for client, beginning in zip(clients, HALF_SENT, strict=True):
            client.sendall(beginning)
        assert [client.recv(1) for client in clients] == [b""] * len(clients)

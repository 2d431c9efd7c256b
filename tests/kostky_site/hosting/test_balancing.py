from types import SimpleNamespace

from kostky_site.hosting.balancing import Loads


def test_only_a_worker_that_is_clearly_busier_gives_up_connections():
    loads = Loads(2)
    loads.report(1, 7)
    verdicts = []
    for requests in (2, 10, 11):
        loads.report(0, requests)
        verdicts.append((loads.is_unfair(0), loads.is_unfair(1)))
    assert verdicts == [(False, True), (False, False), (True, False)]


def test_a_new_worker_takes_the_slot_of_a_dead_one():
    loads, arbiter = Loads(3), SimpleNamespace(WORKERS={})
    for pid in (10, 11, 12, 13):
        if pid == 13:
            del arbiter.WORKERS[11]
        loads.enrol(arbiter, worker := SimpleNamespace())
        arbiter.WORKERS[pid] = worker
    assert {pid: worker.slot for pid, worker in arbiter.WORKERS.items()} == {10: 0, 12: 2, 13: 1}

"""A tournament at the browser table, from its schedule to playing again."""

import pytest

from tests.web.guests import deal, gather

pytestmark = pytest.mark.usefixtures("last_seat_has_the_button")


def test_the_first_one_back_cannot_blind_the_others_out(serve):
    server = serve()
    ann, bob, cy, _ = guests = gather(server, "Ann", "Bob", "Cy", "Di", tournament=True)
    deal(guests)
    server.stop()
    server = serve()
    for guest in guests:
        guest.server = server

    def is_running():
        return server.lobby.rooms[ann.table_id].clock.is_running

    assert (bob.open(ann.table_id).table["waiting_for"], is_running()) == (
        ["Ann", "Cy", "Di"],
        False,
    )
    assert (ann.open(ann.table_id).table["waiting_for"], is_running()) == (["Cy", "Di"], False)
    assert (cy.open(ann.table_id).table["waiting_for"], is_running()) == ([], True)
    cy.socket.close()
    ann.wait(lambda table: table["waiting_for"]).do("pause").do("resume")
    assert not is_running()
    assert (ann.do("resume").table["waiting_for"], is_running()) == ([], True)
    assert bob.told()[-1] == "The host goes on without Di."

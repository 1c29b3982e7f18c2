import io

import pytest

from companion.settings import owner_key
from tests.support.phone import Phone, words
from tests.support.tables import ApiTable

CLOSED = "only its owner can start a table"
SHEET = "Round,A,B\n1,2,3"


@pytest.fixture
def app(make_app):
    return make_app(closed=True)


@pytest.fixture
def owner(app):
    phone = Phone(app)
    phone.get(f"/owner/{owner_key(app.secret_key)}")
    return phone


def bearer(key):
    return {"Authorization": f"Bearer {key}"}


def test_a_stranger_is_offered_only_what_works(app, owner):
    home = Phone(app).reads("/")
    assert CLOSED in home
    assert "Have a code?" in home
    for offer in ("Start a table", "Import a table"):
        assert offer not in home
        assert offer in owner.reads("/")


def test_a_stranger_starts_no_table_by_any_way(app, owner, rooms):
    table, stranger = owner.start_table("A B"), Phone(app)
    export = owner.get(f"{table.page}/export.json").data
    typed = stranger.post("/", names="Ada, Ben")
    assert "Ada, Ben</textarea>" in typed.text
    for answer in (
        typed,
        stranger.get("/import"),
        stranger.post("/import", pasted=SHEET),
        stranger.post("/import", file=(io.BytesIO(export), "table.json")),
        stranger.client.post("/api/tables", json={"players": []}),
        stranger.client.post("/api/tables", json={"players": []}, headers=bearer("güess")),
        stranger.client.post("/api/imports", data=export),
        # The API reads no cookie, not even the owner's.
        owner.client.post("/api/tables", json={"players": []}),
    ):
        assert (answer.status_code, CLOSED in words(answer)) == (403, True)
    assert len(rooms.listed(None, 0, 9)) == 1
    assert owner.post("/import", file=(io.BytesIO(export), "table.json")).status_code == 303


def test_the_owners_key_does_everything_in_the_api(app, owner):
    key, program = bearer(owner_key(app.secret_key)), Phone(app)
    status, made = program.request("POST", "/api/tables", json={"players": []}, headers=key)
    assert status == 201
    assert program.request("POST", "/api/imports", data=SHEET, headers=key)[0] == 201
    api = owner.start_table("A B").api
    assert program.request("POST", f"{api}/lock", json={"locked": True}, headers=key)[0] == 200
    assert program.request("POST", f"{api}/imports", data=SHEET, headers=key)[0] == 200
    a_hosts = bearer(made["host_key"])
    assert program.request("POST", "/api/tables", json={"players": []}, headers=a_hosts)[0] == 403


def test_a_guest_joins_and_plays_but_only_the_host_imports(app):
    host, guest = Phone(app), Phone(app)
    key = bearer(owner_key(app.secret_key))
    made = host.request("POST", "/api/tables", json={"players": ["A", "B"]}, headers=key)[1]
    table = ApiTable(guest, code=made["code"])
    host.post(f"{table.page}/host/key", key=made["host_key"])
    assert guest.get(f"/join?code={table.code}").location == table.page
    guest.be(table, "B")
    table.start("scorepad")
    for phone, status in ((guest, 403), (host, 200)):
        assert ("Import games" in phone.reads(f"{table.page}/chronicle")) == (phone is host)
        assert phone.get(f"{table.page}/import").status_code == status
        assert phone.post(f"{table.page}/import", pasted=SHEET).status_code == status
    status, answer = guest.request("POST", f"{table.api}/imports", data=SHEET)
    assert (status, "only the table’s host" in answer["error"]) == (403, True)
    as_host = bearer(made["host_key"])
    assert host.request("POST", f"{table.api}/imports", data=SHEET, headers=as_host)[0] == 200


def test_a_deleted_table_does_not_suggest_starting_another(app, owner):
    table, guest = owner.start_table("A B"), Phone(app)
    guest.get(table.page)
    owner.post(f"{table.page}/host", do="delete")
    said = words(guest.get(table.page))
    assert "has deleted this table" in said
    assert "start your own" not in said


def test_who_may_import_is_told_without_the_file(app, owner):
    table, stranger, key = owner.start_table("A B"), Phone(app), bearer(owner_key(app.secret_key))
    for path, reason in {
        "/import": CLOSED,
        "/api/imports": CLOSED,
        f"{table.page}/import": "host can import",
        f"{table.api}/imports": "host can import",
    }.items():
        answer = stranger.client.options(path)
        assert (answer.status_code, reason in words(answer)) == (403, True)
        headers = key if path.startswith("/api/") else {}
        assert owner.client.options(path, headers=headers).status_code == 200

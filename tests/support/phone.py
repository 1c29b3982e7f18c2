"""A phone without a browser: Flask's test client, with its own cookies."""

import html
import re

from tests.support.tables import ApiTable


def words(response):
    """What a page says, without its tags."""
    return " ".join(
        html.unescape(re.sub(r"<style>[^<]*</style>|<[^>]*>", " ", response.text)).split()
    )


class Phone:
    def __init__(self, app, address="127.0.0.1", language=None):
        self.client = app.test_client()
        self.client.environ_base["REMOTE_ADDR"] = address
        if language:
            self.client.environ_base["HTTP_ACCEPT_LANGUAGE"] = language
        self.get = self.client.get
        # A closed server's home page has no form to post.
        token = r'name="csrf_token" value="([^"]+)"'
        found = re.search(token, self.get("/").text) or re.search(token, self.get("/settings").text)
        self.token = found[1]

    def request(self, method, path, **options):
        answer = self.client.open(path, method=method, **options)
        return answer.status_code, answer.json

    def post(self, path, headers=None, **fields):
        return self.client.post(path, data={"csrf_token": self.token, **fields}, headers=headers)

    def start_table(self, names):
        answer = self.post("/", names=names.replace(" ", "\n"))
        assert answer.status_code == 303, words(answer)
        return ApiTable(self, code=answer.location.removeprefix("/t/"))

    def seen(self, table):
        return re.search(r'name="seen" value="([^"]+)"', self.get(table.page).text)[1]

    def tap(self, table, do, *, script=False, **fields):
        fields = {"seen": fields.get("seen") or self.seen(table), **fields}
        return self.post(table.page, {"X-Tap": "1"} if script else None, do=do, **fields)

    def be(self, table, name):
        assert self.tap(table, f"type=i_am;player={table.id(name)}").status_code == 303
        return self

    def reads(self, path):
        answer = self.get(path)
        assert answer.status_code == 200, words(answer)
        return words(answer)

    def prompt(self, table):
        found = re.search(r'<h1 id="prompt"[^>]*>(.*?)</h1>', self.get(table.page).text)
        return html.unescape(found[1]).strip()

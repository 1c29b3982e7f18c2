"""The command, with watch.js in every page. It keeps a copy of the last PDF that it sent."""

from pathlib import Path

from flask import Response

from companion import cli
from companion.app import create_app

WATCH = Path(__file__).with_name("watch.js").read_text(encoding="utf-8")
# A page that commits each fault, to show that the watch notices.
FAULTY_PAGE = """<!doctype html><head><script src="/faulty.js"></script></head>
<body><script>"inline"</script></body>"""
FAULTY_SCRIPT = "Promise.reject(new Error('unheard')); throw new Error('uncaught');"


def create_watched_app(settings):
    app = create_app(settings)
    app.add_url_rule("/watch.js", "watch", lambda: script(WATCH))
    app.add_url_rule("/faulty", "faulty_page", lambda: FAULTY_PAGE)
    app.add_url_rule("/faulty.js", "faulty_script", lambda: script(FAULTY_SCRIPT))

    @app.after_request
    def watch(response):
        if response.mimetype == "text/html":
            watched_head = b'<head><script src="/watch.js"></script>'
            response.data = response.data.replace(b"<head>", watched_head, 1)
        elif response.mimetype == "application/pdf":
            response.direct_passthrough = False
            unfinished = settings.data / "sending.pdf"
            unfinished.write_bytes(response.data)
            unfinished.replace(settings.data / "sent.pdf")
        return response

    return app


def script(source):
    return Response(source, mimetype="text/javascript")


if __name__ == "__main__":
    cli.create_app = create_watched_app
    cli.main()

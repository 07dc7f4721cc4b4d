import threading
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from xml.sax.saxutils import escape, quoteattr

import pytest

from byname.kb import KnowledgeBase
from byname.kb.building import build_base


@pytest.fixture(scope="session")
def wiki_xml():
    return Path(__file__).parent / "data/wiki.xml"


@pytest.fixture(scope="session")
def dump_of():
    """A dump of {title: text}, whose pages have ids from 1."""

    def page(number, title, text):
        target = text.removeprefix("#REDIRECT [[").partition("]]")[0].partition("#")[0]
        redirect = f"<redirect title={quoteattr(target)}/>" if text.startswith("#REDIRECT") else ""
        return (
            f"<page><title>{escape(title)}</title><ns>{14 * title.startswith('Category:')}</ns>"
            f"<id>{number}</id>{redirect}<revision><text>{escape(text)}</text></revision></page>"
        )

    def dump(pages, lang="en", namespaces=None):
        spaces = "".join(
            f'<namespace key="{k}">{v}</namespace>' for k, v in (namespaces or {}).items()
        )
        body = "\n".join(page(number, *item) for number, item in enumerate(pages.items(), 1))
        return (
            f'<mediawiki xmlns="http://www.mediawiki.org/xml/export-0.8/" xml:lang="{lang}">'
            f"<siteinfo><namespaces>{spaces}</namespaces></siteinfo>\n{body}\n</mediawiki>\n"
        ).encode()

    return dump


@pytest.fixture
def build(tmp_path):
    """Builds a base from files with these contents."""

    def built(*contents):
        files = [tmp_path / f"dump{number}" for number in range(len(contents))]
        for file, content in zip(files, contents, strict=True):
            file.write_bytes(content.encode() if isinstance(content, str) else content)
        build_base(files, tmp_path / "built.kb")
        return KnowledgeBase(tmp_path / "built.kb")

    return built


@pytest.fixture
def tables(tmp_path):
    """Writes a folder of tables, given with `|` for a tab."""

    def folder(name, **texts):
        (tmp_path / name).mkdir(parents=True, exist_ok=True)
        for table, lines in texts.items():
            text = "\n".join(lines).replace("|", "\t") + "\n"
            (tmp_path / name / f"{table}.tsv").write_text(text, encoding="utf-8")
        return tmp_path / name

    return folder


@pytest.fixture
def home(tmp_path, monkeypatch):
    """A home of its own, for a test that installs bases."""
    monkeypatch.setenv("BYNAME_HOME", str(tmp_path / "home"))
    return tmp_path / "home"


@pytest.fixture
def serve():
    """Starts a server on loopback that hands each request to a function."""
    servers = []

    def start(answer):
        class Handler(BaseHTTPRequestHandler):
            def send(self, body=b"", status=200, headers=None, cut=None):
                self.send_response(status)
                for name, value in {"Content-Length": len(body), **(headers or {})}.items():
                    self.send_header(name, value)
                self.end_headers()
                self.wfile.write(b"" if self.command == "HEAD" else body[:cut])

            def log_message(self, *_):
                pass

            do_GET = do_HEAD = do_POST = lambda self: answer(self)

        servers.append(ThreadingHTTPServer(("127.0.0.1", 0), Handler))
        threading.Thread(target=servers[-1].serve_forever, args=[0.01], daemon=True).start()
        return f"http://127.0.0.1:{servers[-1].server_port}"

    yield start
    for server in servers:
        server.shutdown()
        server.server_close()

"""The manual, as the server sends it to the page."""

import re
from html import unescape
from urllib.parse import parse_qsl

import httpx
import pytest
from web_client import serving


@pytest.mark.parametrize("public_url", [None, "https://table.example"])
def test_anybody_may_read_it_and_each_link_stays_in_the_page(tmp_path, public_url):
    with serving(tmp_path, public_url=public_url) as site:
        pages = httpx.get(f"{site.url}/manual.json", trust_env=False).json()
    assert pages["tables/calidar"]["title"].startswith("Calidar")
    html = "".join(page["html"] for page in pages.values())
    assert not re.search(r"<img|&lt;img|style=", html)
    links = [unescape(link) for link in re.findall(r'href="(?!https://)([^"]*)"', html)]
    assert len(links) > 100
    for link in links:
        query = dict(parse_qsl(link.removeprefix("#/manual?")))
        assert (
            f'id="{query["at"]}"' in pages[query["page"]]["html"] if "at" in query else pages[query["page"]]
        )

"""The test client connects to nothing, so these host names are never looked up."""

import pytest
from bs4 import BeautifulSoup
from flask import request, url_for


def test_the_join_link_names_a_host_with_an_underscore(teacher):
    teacher.client.set_cookie("dicehall", teacher.cookie, domain="room_4")
    page = teacher.client.get(f"/teach/{teacher.code}", base_url="http://room_4").text
    assert f"http://room_4/join/{teacher.code}" in page


@pytest.mark.parametrize(
    ("sent", "host"),
    [("room_4:8000", "room_4:8000"), ("room_4:80", "room_4"), ("room_4/x", ""), ("room_4:_", "")],
)
def test_only_the_underscore_is_forgiven(app, sent, host):
    with app.test_request_context(headers={"Host": sent}):
        assert request.host == host


def test_full_links_and_routings_own_redirects_keep_the_host(app):
    with app.test_request_context("/static//site.css", base_url="http://room_4:8000"):
        assert url_for("home.page", _external=True) == "http://room_4:8000/"
        assert request.routing_exception.new_url == "http://room_4:8000/static/site.css"


def test_a_form_sent_over_https_passes_the_referrer_check(make_app):
    client = make_app(DICEHALL_PROXIES="1").test_client()
    proxied = {"X-Forwarded-Host": "room_4:8443", "X-Forwarded-Proto": "https"}
    page = BeautifulSoup(client.get("/", headers=proxied).text, "html.parser")
    form = {"name": "Sam", "csrf_token": page.select_one("[name=csrf_token]")["value"]}
    for referrer, status in [("https://room-4:8443/", 400), ("https://room_4:8443/", 303)]:
        answer = client.post("/", data=form, headers=proxied | {"Referer": referrer})
        assert answer.status_code == status


def test_the_cookie_is_secure_at_an_https_public_url(make_app):
    client = make_app(DICEHALL_PUBLIC_URL="https://room_4").test_client()
    assert "Secure" in client.get("/", base_url="http://room_4").headers["Set-Cookie"]

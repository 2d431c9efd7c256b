from tests.support.visitors import Visitor


def test_a_shared_link_unfurls_in_the_sharers_language(visitor, settings):
    settings.KOSTKY_SITE_URL = "https://kostky.example.org"
    visitor.start('"Žofie" <3')
    visitor.roll_out()
    visitor.enter()
    link = visitor.get(visitor.url).one("#share", "data-url")
    assert link == f"https://kostky.example.org{visitor.url}?lang=en"
    page = Visitor("").get(link.removeprefix(settings.KOSTKY_SITE_URL))
    assert page.one("[property='og:title']", "content") == '"Žofie" <3: 0 points in Kostky'
    assert page.one(".end-buttons a") == "Dáte víc? Zahrajte si"

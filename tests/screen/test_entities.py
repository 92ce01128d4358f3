import subprocess
import sys
from datetime import date, datetime

import pytest
from babel.dates import format_date
from hypothesis import given
from hypothesis import strategies as st

from pace.core.errors import BadInputError
from pace.screen.entities import MAX_CHARACTERS, Kind, find_entities

NOW = datetime(2027, 1, 4, 13, 30)  # a Monday


def found(text, locale="en", kinds=tuple(Kind)):
    return [(each.kind, each.text, each.value) for each in find_entities(text, locale, NOW, kinds)]


def check(kind, locale, marked, value):
    """`marked` has the one entity in «quotes»."""
    shown = marked.partition("«")[2].partition("»")[0]
    text = marked.replace("«", "").replace("»", "")
    assert found(text, locale) == found(text, locale, [kind]) == [(kind, shown, value or shown)]


@pytest.mark.parametrize(
    ("locale", "marked", "value"),
    [
        ("en", "Questions? «(555) 123-4567».", "+15551234567"),
        ("en", "Dana\t«415-555-0132»\t12 unread", "+14155550132"),
        ("en", "Dana («415.555.0132»)", "+14155550132"),
        ("en", "Dana «415 555 0132»", "+14155550132"),
        ("en", "«1-800-555-0199» 24 hours", "+18005550199"),
        ("en", "Room 12 «(415) 555-0132»", "+14155550132"),
        ("en", "«415-555-0132» ext. 12", "+14155550132"),
        ("en", "«415-555-0132»x12", "+14155550132"),
        ("en", "«+1\u00a0(415)\u00a0555\u20110132» 9:00-17:00", "+14155550132"),
        ("en", "Phone: «555-0142»", "5550142"),
        ("en", "Phone\t«4155550132»", "+14155550132"),
        ("en", "Call us at «4155550132»", "+14155550132"),
        ("en", "Tel.«415-555-0132»", "+14155550132"),
        ("en", "Trouble with your order? «(415) 555-0132»", "+14155550132"),
        ("en", "Account\t«+1 415 555 0132»", "+14155550132"),
        ("en", "London office «+44 20 7946 0958»", "+442079460958"),
        ("en", "«+44 (0)20 7946 0958»", "+442079460958"),
        ("en", "«+442079460958»", "+442079460958"),
        ("en", "Phone: «020 7946 0958»", "02079460958"),
        ("en_GB", "Reception «020 7946 0958»", "+442079460958"),
        ("en_GB", "Sam «07700 900123»", "+447700900123"),
        ("en_GB", "New York «(212) 555-0142»", "+12125550142"),
        ("de", "Zentrale «030 / 123 456 78»", "+493012345678"),
        ("de", "«(089) 1234567-12»", "+4989123456712"),
        ("de_AT.UTF-8", "Tel. «01 5123456»", "+4315123456"),
        ("fr", "Accueil «01.42.68.53.00»", "+33142685300"),
        ("fr", "«06 12 34 56 78»", "+33612345678"),
        ("es", "Oficina «912 345 678»", "+34912345678"),
        ("es", "Oficina «612 34 56 78»", "+34612345678"),
        ("es", "Oficina «91 234 56 78»", "+34912345678"),
    ],
)
def test_phones(locale, marked, value):
    check(Kind.PHONE, locale, marked, value)


@pytest.mark.parametrize("between", [" ", " / ", ", ", ",", "/", "\t", "\n", " or "])
def test_phones_side_by_side(between):
    values = [value for *_, value in found(f"415-555-0132{between}415-555-0133")]
    assert values == ["+14155550132", "+14155550133"]


@pytest.mark.parametrize(
    ("kind", "marked", "value"),
    [
        ("email", "From: Dana <«dana.o+news@mail.example.com»>", None),
        ("email", "Write to «help@shop.example».", None),
        ("email", "Email:«sam@corp.test»", None),
        ("email", "«4155550132@example.com»", None),
        ("email", "mailto:«sam@example.org»?subject=Hi", None),
        ("link", "See («https://example.com/a_(b)?q=1#top»).", None),
        ("link", "«http://localhost:8080/admin»", None),
        ("link", "«http://192.168.1.1/setup»", None),
        ("link", "«https://example.com/2027/03/12/415-555-0132»", None),
        ("link", "«https://example.com/?to=sam@example.org»", None),
        ("link", "«HTTPS://example.com/A»", "https://example.com/A"),
        ("link", "Visit «example.com».", "https://example.com"),
        ("link", "Web:«www.example.com»", "https://www.example.com"),
        ("link", "«Example.com»", "https://Example.com"),
        ("link", "«status.acme.test»", "https://status.acme.test"),
        ("link", "«www.example.pl»", "https://www.example.pl"),
        ("link", "«docs.rs/serde»", "https://docs.rs/serde"),
    ],
)
def test_links_and_emails(kind, marked, value):
    check(kind, "en", marked, value)


@pytest.mark.parametrize(
    ("locale", "marked", "value"),
    [
        ("en", "Due «March 12, 2027».", "2027-03-12"),
        ("en", "«12th of March 2027»", "2027-03-12"),
        ("en", "«Fri, Mar. 12, 2027 at 3:30 PM» EST", "2027-03-12T15:30:00"),
        ("en", "«12 am on 5 May»", "2027-05-05T00:00:00"),
        ("en", "«12-MAR-2027»", "2027-03-12"),
        ("en", "«Sept 3, 2026»\t14:00", "2026-09-03"),
        ("en", "«2027-03-12 14:05:09»,123 INFO", "2027-03-12T14:05:09"),
        ("en", "«2027-03-12T14:05:09.5Z»", "2027-03-12T14:05:09+00:00"),
        ("en", "«2027-03-12T14:05:09-05:00»", "2027-03-12T14:05:09-05:00"),
        ("en", "«March 12, 2027» 45:10", "2027-03-12"),
        ("en", "«March 12, 2027» 8h", "2027-03-12"),
        ("en", "«12–14 March 2025»", "2025-03-12"),
        ("en", "«March 12-14, 2025»", "2025-03-12"),
        ("en", "Inbox 3 «March 12, 2027»", "2027-03-12"),
        ("en", "«03/04/2027»", "2027-03-04"),
        ("en_GB", "«03/04/2027»", "2027-04-03"),
        ("en", "«25/12/26»", "2026-12-25"),
        ("en_GB", "«12/25/2026»", "2026-12-25"),
        ("en", "«Dec 28»", "2026-12-28"),
        ("en", "«May 5»", "2027-05-05"),
        ("en", "«Feb 29»", "2028-02-29"),
        ("en", "«Friday, October 1»", "2027-10-01"),
        ("en", "«tomorrow at 9am»", "2027-01-05T09:00:00"),
        ("en", "«Friday at 3 p.m.»", "2027-01-08T15:00:00"),
        ("en", "«last Friday at 15:00»", "2027-01-01T15:00:00"),
        ("de", "«03.04.2027»", "2027-04-03"),
        ("de", "«03.04.27»", "2027-04-03"),
        ("de", "«Freitag, den 12. März 2027 um 14:30 Uhr»", "2027-03-12T14:30:00"),
        ("de", "«March 12, 2027»", "2027-03-12"),
        ("fr", "le «1er févr. 2027 à 14h30»", "2027-02-01T14:30:00"),
        ("es", "«12 de marzo de 2027 a las 9:15»", "2027-03-12T09:15:00"),
        ("es", "«5 may»", "2027-05-05"),
        ("fr", "«5 mars à 9 h»", "2027-03-05T09:00:00"),
        ("en", "«Sat Oct 11 17:13:46 UTC 2003»", "2003-10-11T17:13:46"),
        ("it", "«12 maggio 2027»", "2027-05-12"),
    ],
)
def test_dates(locale, marked, value):
    check(Kind.DATE, locale, marked, value)


@given(
    st.dates(date(1970, 1, 1), date(2060, 1, 1)),
    st.sampled_from(["en_US", "en_GB", "en_CA", "en_AU", "de", "de_CH", "fr", "fr_CA", "es"]),
    st.sampled_from(["short", "medium", "long", "full"]),
)
def test_a_date_reads_back_as_its_locale_writes_it(day, locale, length):
    shown = format_date(day, length, locale)
    assert found(f"({shown})", locale) == [("date", shown, day.isoformat())]


@pytest.mark.parametrize(
    "marked",
    [
        "Visit «1600 Amphitheatre Parkway, Mountain View, CA 94043» or write.",
        "Order 12 Ships to\n«350 Fifth Avenue, Suite 3300\nNew York, NY 10118-0110»\nThanks",
        "«742 Evergreen Terrace\nApt 4B\nSpringfield, IL 62704»",
        "Ship to\t«123 Main St., Springfield, Illinois 62704»\tEdit",
        "«PO Box 123, Austin, TX 78701»",
        "«1 Infinite Loop Cupertino CA 95014»",
        "«One Microsoft Way, Redmond, WA 98052»",
        "«1600 Pennsylvania Avenue NW, Washington, DC 20500»",
        "«500 W 42nd St, New York, NY 10036»",
        "«1585 Broadway, New York, NY 10036»",
        "Meet at «123 Main Street, Springfield, IL» for lunch",
        "Write to «10 Downing Street\nLondon\nSW1A 2AA» today",
        "«221B Baker Street, London NW1 6XE»",
        "«Flat 3, 14 Mill Lane, Leeds, West Yorkshire LS1 4AP»",
        "«290 Bremner Blvd\nToronto, ON  M5V 3L9»",
        "«1000 rue Sherbrooke Ouest, Montréal, QC H3A 3G4»",
        "Beispiel GmbH\n«Hauptstraße 12a\n10115 Berlin» Telefon",
        "«Mainzer Landstraße 50, 60325 Frankfurt am Main»",
        "«Karl-Marx-Allee 3, 61348 Bad Homburg»",
        "«Unter den Linden 77, 10117 Berlin»",
        "Siège : «55 rue du Faubourg Saint-Honoré, 75008 Paris»",
        "«12 bis, avenue Victor Hugo\n13100 Aix-en-Provence»",
        "«Calle de Alcalá, 42, 3º B, 28014 Madrid»",
        "«C/ Mayor 5\n28801 Alcalá de Henares»",
    ],
)
def test_addresses(marked):
    one_line = marked.partition("«")[2].partition("»")[0].replace("\n", ", ")
    check(Kind.ADDRESS, "en", marked, " ".join(one_line.split()))


@pytest.mark.parametrize("locale", ["en", "en_GB", "de", "fr", "es"])
@pytest.mark.parametrize(
    "text",
    [
        "main.py notes.md setup.sh lib.rs backup.zip clip.mov run.pl Makefile.in main.tf a.so",
        "README.md/LICENSE.md src/app.test.js logo@2x.png Safari.app ASP.NET self.app user.name",
        "logger.info(text) pattern.test(text) Done.It works",
        "git@example.com:team/app.git root@server:~$ react@18.2.0",
        "ftp://example.com file:///etc/hosts javascript:alert(1)",
        "Python 3.11.7, v10.12.24, 120.0.6099.109, version 10.11.12, 6.1.0-18, 2024.1.2, 1.0.dev",
        "$1,299.00\t1.299.000,00 €\t912 345 678 €\t+12.5%\t+1,234,567\t+3.14159265",
        "Order #415-555-0132\tOrder number: 415-555-0132\t112-4155550-1324567\tINV-2027-001234",
        "4111 1111 1111 1111\t4111-1111-1111-1111\t3782 822463 10005\t123-45-6789",
        "DE89 3704 0044 0532 0130 00\tISBN 978-0-306-40615-7\t0-306-40615-2",
        "192.168.1.100\t10.0.0.1:8080\t172.217.160.142\t37.7749, -122.4194",
        "You may march. May I? Sat down in March. Marched 12 miles.",
        "4155550132\t20270312\t1700000000\t2027\t12345\t555-0142\t2019-2024\t1 2 3 4 5 6 7 8 9 10",
        "3/4 cup\t24/7\t16:9\t12:30\t1920x1080\t30 February 2027\t13/13/2027\t100 200 300",
        "415-555\n0132\tMarch\n12\t12\tMarch\texample\n.com",
        "Showing 10 Results of 25000\n3 Files changed in 12345 Lines\n2 Items Place Order 55512",
    ],
)
def test_lookalikes_are_not_entities(text, locale):
    assert found(text, locale) == []


def test_a_plain_word_beside_a_number_is_not_a_month():
    assert found("The top 2 may fail, 30 march on, and 5 mars bars melt") == []


@pytest.mark.parametrize("text", ["sam@example.com", "https://example.com/?tel=415-555-0132"])
def test_a_part_of_one_kind_is_not_another_even_if_only_that_is_asked_for(text):
    [(kind, *_)] = found(text)
    assert found(text, kinds=set(Kind) - {kind}) == []


PIECES = [
    *"\n\t ,.-/:@()+İſ٣",
    *("415-555-0132", "Phone", "12", "2027", "March", "pm", "Friday", "sam", "example.com"),
    *("https://", "1 Main Street", "Salem, OR 97301", "Hauptstraße 1", "10115 Berlin", "14:30"),
]


@given(
    st.lists(st.sampled_from(PIECES) | st.text(max_size=2), max_size=30).map("".join),
    st.sampled_from(["en", "de", "ja", "ar_EG", "en-DE", "C", "", "xx_YY", "zh_Hant_TW"]),
)
def test_entities_are_ordered_slices_of_any_text(text, locale):
    end = 0
    for entity in find_entities(text, locale, NOW):
        assert end <= entity.start < entity.end
        assert entity.text == text[entity.start : entity.end]
        assert "\t" not in entity.text
        assert "\n" not in entity.text or entity.kind == Kind.ADDRESS
        end = entity.end


def test_screen_text_stays_out_of_the_repr():
    assert "example" not in repr(find_entities("sam@example.com", "en", NOW))


def test_text_past_the_limit_is_refused():
    with pytest.raises(BadInputError, match="1,000,000 characters"):
        found("a" * (MAX_CHARACTERS + 1))


def test_a_library_is_imported_only_when_it_is_needed():
    script = """
import sys
from datetime import datetime
from pace.screen.entities import Kind, find_entities, warm
def loaded(): print(*sorted({"linkify_it", "phonenumbers", "pyap"} & sys.modules.keys()))
find_entities("Nothing in these 2 lines.", "en", datetime.now()); loaded()
find_entities("415-555-0132 example.com", "en", datetime.now(), [Kind.PHONE]); loaded()
warm("en"); loaded()
"""
    printed = subprocess.check_output([sys.executable, "-c", script], text=True)
    assert printed.splitlines() == ["", "phonenumbers", "linkify_it phonenumbers pyap"]

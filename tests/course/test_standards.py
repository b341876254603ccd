"""Rules of this course that go beyond what `fitbook check` asks of any project."""

import re
from collections import Counter

from bs4 import BeautifulSoup
from support import ROOT


def test_lessons_take_no_way_around_the_checks(course_verdicts):
    lessons = [v.chapter for v in course_verdicts if "/contributing/" not in v.chapter.path]
    assert [chapter.path for chapter in lessons if not chapter.settings.checked] == []
    assert [
        b.place for chapter in lessons if chapter.questions for b in chapter.blocks if b.notest
    ] == []


def test_the_course_keeps_its_size(course_verdicts):
    counts = sum((verdict.counts() for verdict in course_verdicts), Counter())
    assert counts["question"] >= 150
    assert counts["exercise"] >= 50
    assert counts["slider"] >= 15
    assert sum(verdict.chapter.settings.lab for verdict in course_verdicts) == 3


def test_every_glossary_term_links_to_a_chapter():
    text = (ROOT / "docs/reference/glossary.md").read_text(encoding="utf-8")
    entries = re.findall(r"(?m)^(.+)\n: +(.+(?:\n +.+)*)", text)
    assert len(entries) > 80
    assert [
        term for term, meaning in entries if not re.search(r"\]\(\.\./([\w-]+/|set-up)", meaning)
    ] == []


def test_every_page_has_its_own_description_and_is_in_the_sitemap(course_site):
    sitemap = (course_site / "sitemap.xml").read_text(encoding="utf-8")
    descriptions = []
    for file in course_site.rglob("index.html"):
        head = BeautifulSoup(file.read_bytes().partition(b"</head>")[0], "html.parser")
        descriptions.append(head.select_one("meta[name=description]")["content"])
        assert f"<loc>{head.select_one('link[rel=canonical]')['href']}</loc>" in sitemap
    assert len(descriptions) > 50
    assert [text for text, count in Counter(descriptions).items() if count > 1] == []

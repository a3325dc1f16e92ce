"""The Markdown files in `text/`, read into pages. `docs/editing-the-rules.md` has their format."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from html import escape, unescape

from django.utils.text import slugify
from django.utils.translation import gettext as _
from markdown_it import MarkdownIt

from snap.rules import files
from snap.rules.files import ENGLISH, cache_per_language
from snap.rules.house import LEVEL_SHOUTS, SLAPJACK, SNAP, WRONG_CALL, HouseRules

MARKDOWN = MarkdownIt("commonmark").enable("table")

# Each page's name, which is also its file's and its routes', and the game that it is about.
PAGES = {"snap": SNAP, "faq": SNAP, "slapjack": SLAPJACK}

_HEADING = re.compile(r"(#{1,3}) +(.+?)(?: *\{#([\w-]+)\})?")
_PICTURE = re.compile(r'!\[(.+)\]\(([\w-]+)(?: "(.+)")?\)')
_HOUSE_RULE = re.compile(r"\{(only|mark) +(\w*)\W*(.*?)\}")
_CHOICES = {
    "wrong_call": "|".join(WRONG_CALL),
    "level_shouts": "|".join(LEVEL_SHOUTS),
    "turner_calls": "yes|no",
    "speed": "yes|no",
    "has_pool": "yes|no",
    "pack": r"\d+",
}


@dataclass(frozen=True)
class Picture:
    name: str
    description: str
    caption: str | None


@dataclass
class Section:
    title: str
    anchor: str
    language: str
    search_words: list[str] = field(default_factory=list)
    parts: list[str | Picture] = field(default_factory=list)  # HTML, and the pictures between.
    sections: list["Section"] = field(default_factory=list)

    @property
    def html(self) -> str:
        return "".join(part for part in self.parts if isinstance(part, str))

    @property
    def text(self) -> str:
        return " ".join(unescape(re.sub(r"<mark>.*?</mark>|<[^>]+>", "", self.html)).split())

    def walk(self) -> Iterator["Section"]:
        """Every section below this one, in reading order."""
        for section in self.sections:
            yield section
            yield from section.walk()


@dataclass(frozen=True)
class RulesPage:
    name: str
    game: str
    description: str
    sources: str
    body: Section


@cache_per_language
def read(name: str, agreed: HouseRules | None = None) -> RulesPage:
    """A page as everyone reads it, or with a table's house rules applied and marked."""
    english, translated = (as_written(each, name, agreed) for each in (ENGLISH, files.language()))
    sections = {s.anchor: s for s in (translated.body, *translated.body.walk()) if s.title}

    def translate(section: Section) -> Section:
        words = sections.get(section.anchor, section)
        return replace(words, sections=[translate(below) for below in section.sections])

    description = translated.description or english.description
    sources = translated.sources or english.sources
    return RulesPage(name, english.game, description, sources, translate(english.body))


def missing(language: str) -> list[str]:
    """The files and sections that readers of a language are given in English."""
    gaps = []
    for name in sorted(path.stem for path in (files.FOLDER / ENGLISH).glob("*.md")):
        if not files.lines_in(language, name):
            gaps.append(f"{language}/{name}.md")
        elif name in PAGES:
            there = {section.anchor for section in as_written(language, name).body.walk()}
            wanted = (section.anchor for section in as_written(ENGLISH, name).body.walk())
            gaps += [f"{language}/{name}.md#{anchor}" for anchor in wanted if anchor not in there]
    return gaps


def as_written(language: str, name: str, agreed: HouseRules | None = None) -> RulesPage:
    """One file, with nothing filled in from another."""
    body = section = Section("", "", language)
    description, sources, waiting = "", "", list[str]()

    def render_waiting() -> None:
        # A search shows a section on other pages too, where a bare `#anchor` would lead nowhere.
        html = MARKDOWN.render("\n".join(waiting).replace("](#", f"]({name}#"))
        label = escape(_("Our suggestion:"))
        html = html.replace("<blockquote>", f'<div class="suggestion"><i>{label}</i>')
        section.parts.append(html.replace("</blockquote>", "</div>"))
        waiting.clear()

    for line in _lines(language, name, agreed):
        label, _colon, value = line.partition(":")
        if heading := _HEADING.fullmatch(line):
            level, title, anchor = heading.groups()
            if level == "#":
                body.title = title
                continue
            render_waiting()
            section = Section(title, anchor or slugify(title), language)
            parent = body.sections[-1] if level == "###" and body.sections else body
            parent.sections.append(section)
        elif picture := _PICTURE.fullmatch(line):
            render_waiting()
            section.parts.append(Picture(picture[2], picture[1], picture[3]))
        elif label.lower() == "description":
            description = value.strip()
        elif label.lower() == "sources":
            sources = value.strip()
        elif label.lower() == "search words":
            section.search_words += [words.strip() for words in value.split(",")]
        else:
            waiting.append(line)
    render_waiting()
    return RulesPage(name, PAGES[name], description, sources, body)


def _lines(language: str, name: str, agreed: HouseRules | None) -> Iterator[str]:
    """The file's lines, with their `{only ...}` and `{mark ...}` tags carried out."""
    for number, line in enumerate(files.lines_in(language, name), start=1):
        if tag := _HOUSE_RULE.search(line):
            action, rule, choices = tag[1], tag[2], tag[3].replace(" ", "").split(",")
            if rule not in _CHOICES or not all(re.fullmatch(_CHOICES[rule], c) for c in choices):
                where = f"{language}/{name}.md, line {number}"
                raise ValueError(f"{where}: {tag[0]} names no house rule.")
            chosen = _choice(agreed or HouseRules(), rule) in choices
            if action == "only" and not chosen:
                continue
            # An `only` line that everybody reads has no alternatives in sight to stand out from.
            stands_out = action == "mark" or _choice(HouseRules(), rule) not in choices
            marked = agreed and chosen and stands_out
            badge = f"<mark>{escape(_('Your table'))}</mark>" if marked else ""
            line = line.replace(tag[0], badge)
        yield line.rstrip()


def _choice(rules: HouseRules, rule: str) -> str:
    value = rules.anyone_may_call if rule == "turner_calls" else getattr(rules, rule)
    return ("yes" if value else "no") if isinstance(value, bool) else str(value)

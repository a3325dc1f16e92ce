from graphlib import CycleError

import pytest

from squarescores.server.joining import join_scripts, join_styles


def write(folder, **files):
    for name, text in files.items():
        (folder / name.replace("_", ".")).write_text(text, encoding="utf-8")


def test_a_stylesheet_takes_in_its_imports_in_order(tmp_path):
    write(
        tmp_path,
        page_css='/* The page. */\n@import "cards.css";\np { margin: 0; }',
        cards_css='@import "dots.css";\n.card::after { content: "♣  ♦"; }',
        dots_css=".dot { width: calc(1px + 2em); }",
    )
    joined = '.dot{width:calc(1px + 2em)}.card::after{content:"♣  ♦"}p{margin:0}'
    assert join_styles(tmp_path / "page.css") == joined


def test_scripts_that_import_each_other_are_named(tmp_path):
    write(tmp_path, a_js='import "./b.js";', b_js='import { a } from "./a.js";')
    with pytest.raises(CycleError, match=r"a\.js and b\.js import each other"):
        join_scripts(tmp_path / "a.js")

"""How much a first visit fetches, and that joining the scripts changes nothing else."""

from squarescores.server.joining import join_scripts
from tests.browser.slow_link import first_visit


def test_the_start_page_and_the_count_are_light(new_phone):
    assert first_visit(new_phone(), "/").bytes_in_all <= 30_000
    assert first_visit(new_phone(), "/count/").bytes_in_all <= 30_000


def test_the_play_page_is_light_and_comes_in_one_round_of_six_connections(phone, family):
    family.won(*["Alice", "Ben"] * 15)
    visit = first_visit(phone, family.scorer)
    assert visit.bytes_until_load <= 50_000
    assert visit.bytes_in_all <= 70_000
    assert len([url for url in visit.until_load if url.endswith((".css", ".js"))]) <= 6
    assert any("count-panel" in url for url in visit.after_load)


def test_joined_modules_run_once_in_order_and_keep_their_own_names(browser, tmp_path):
    modules = {
        "log.js": "export const { log } = { log: [] };\nnote('log');\n"
        "export function note(x) { log.push(x); }",
        "left.js": 'import { note } from "./log.js";\nconst name = "left";\nnote(name);',
        "right.js": 'import {\n  note as say,\n} from "./log.js";\nconst name = `a  b`;\nsay(name)',
        "page.js": 'import "./left.js";\nimport "./right.js";\nimport { log } from "./log.js";\n'
        "export const ran = log;",
    }
    for name, source in modules.items():
        (tmp_path / name).write_text(source)
    run = "async code => (await import(`data:text/javascript,${encodeURIComponent(code)}`)).ran"
    with browser.new_page() as page:
        assert page.evaluate(run, join_scripts(tmp_path / "page.js")) == ["log", "left", "a  b"]

"""One small file from a script or a stylesheet and all that it imports.

On plain http a browser opens six connections, and each further file waits a whole round trip.
The sources stay ordinary modules, which `runserver` serves as they are. ESLint holds them to the
few forms of `import` and `export` that are read here.
"""

import re
from graphlib import CycleError
from pathlib import Path

from rcssmin import cssmin
from rjsmin import jsmin

STYLE_IMPORT = re.compile(r'^@import "([^"]+)";', re.MULTILINE)
SCRIPT_IMPORT = re.compile(r'^import (?:(\{[^}]*\}) from )?"(\.[^"]+)";', re.MULTILINE)
# Finds the name in `export function tap`, and the names in `export const { link, table } =`.
EXPORT = re.compile(r"^export (?=(?:async )?\w+ (?:\{ )?(\w+(?:, \w+)*))", re.MULTILINE)


def join_styles(path: Path) -> str:
    source = path.read_text(encoding="utf-8")
    return str(cssmin(STYLE_IMPORT.sub(lambda found: join_styles(path.parent / found[1]), source)))


def join_scripts(path: Path) -> str:
    """Each module runs once, in the order that a browser would run it, in a scope of its own."""
    modules: dict[Path, str] = {}

    def linked(module: Path, *importers: Path) -> str:
        if module in importers:
            raise CycleError(f"{module.name} and {importers[0].name} import each other.")

        def link(found: re.Match[str]) -> str:
            names, imported = found[1], (module.parent / found[2]).resolve()
            if imported not in modules:
                modules[imported] = linked(imported, module, *importers)
            number = list(modules).index(imported)
            return f"const {names.replace(' as ', ': ')} = ${number};" if names else ""

        return SCRIPT_IMPORT.sub(link, module.read_text(encoding="utf-8"))

    entry = linked(path.resolve())
    scopes = [
        f"const ${number} = (() => {{\n{EXPORT.sub('', code)}\n"
        f"return {{{','.join(EXPORT.findall(code))}}};}})();"
        for number, code in enumerate(modules.values())
    ]
    return str(jsmin("\n".join([*scopes, entry])))

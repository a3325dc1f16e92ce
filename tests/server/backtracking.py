"""Counts the steps of a regular expression, by matching it as Python does but in Python."""

from re import _compiler, _parser

ANCHORED = ("match", "fullmatch")
REPEATS = ("MAX_REPEAT", "MIN_REPEAT", "POSSESSIVE_REPEAT")
ONE_LETTER = ("LITERAL", "NOT_LITERAL", "IN", "ANY")
LETTERS = "a1 A_-,.+/:;\n\"'<>()[]{}é"


def is_linear(pattern, method):
    """Whether twice the text costs at most about twice the steps, however its parts repeat."""
    matcher = Matcher(pattern)
    sample = matcher.sample(matcher.tree)
    for cut in range(len(sample) + 1):
        for part in {sample[:cut], sample[cut : cut + 1], sample[cut : cut + 2]} - {""}:
            # Past 100 times, so that a repeat with a small bound has met it.
            short, long = (sample[:cut] + part * (size // len(part)) + "\0" for size in (200, 400))
            allowed = 3 * matcher.steps(short, method, most=100_000)
            if allowed > 300_000 or matcher.steps(long, method, most=allowed) > allowed:
                return False
    return True


class Matcher:
    def __init__(self, pattern):
        self.tree = _parser.parse(pattern.pattern, pattern.flags)
        self._compiled = {}

    def sample(self, nodes):
        """A text that reaches every part of the first alternatives."""
        text = ""
        for node in nodes:
            kind, value = str(node[0]), node[1]
            if kind == "LITERAL":
                text += chr(value)
            elif kind in ONE_LETTER:
                text += next((letter for letter in LETTERS if self._end(node, letter, 0)), "")
            elif kind in (*REPEATS, "SUBPATTERN"):
                text += self.sample(value[-1])
            elif kind == "BRANCH":
                text += self.sample(value[1][0])
        return text

    def steps(self, text, method, most):
        """A search goes on from the end of each match, as `sub` and `findall` do."""
        steps = start = 0
        while start <= (0 if method in ANCHORED else len(text)):
            ways, start = [(tuple(self.tree), start)], start + 1
            while ways and steps <= most:
                steps += 1
                nodes, at = ways.pop()
                if nodes:
                    ways += reversed(self._ways_on(nodes[0], nodes[1:], text, at))
                elif method != "fullmatch" or at == len(text):
                    start = max(start, at)
                    break
        return steps

    def _ways_on(self, node, rest, text, at):
        """What is left to match and from where, in the order that they are tried."""
        kind, value = str(node[0]), node[1]
        if kind == "SUBPATTERN":
            return [((*value[-1], *rest), at)]
        if kind == "BRANCH":
            return [((*branch, *rest), at) for branch in value[1]]
        if kind in REPEATS:
            least, most, body = value
            again = (node[0], (max(least - 1, 0), most - 1, body))
            more = [((*body, again, *rest), at)] if most else []
            done = [] if least else [(rest, at)]
            if kind == "POSSESSIVE_REPEAT" and more and len(body) == 1:
                return done if self._end(body[0], text, at) is None else more
            return done + more if kind == "MIN_REPEAT" else more + done
        end = self._end(node, text, at)
        return [] if end is None else [(rest, end)]

    def _end(self, node, text, at):
        """A letter, an anchor or a look around is left to Python. A back reference fails."""
        if str(node[0]) == "GROUPREF":
            return None
        if id(node) not in self._compiled:
            alone = _parser.SubPattern(self.tree.state, [node])
            self._compiled[id(node)] = _compiler.compile(alone, self.tree.state.flags)
        found = self._compiled[id(node)].match(text, at)
        return found and found.end()

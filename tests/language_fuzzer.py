"""Random expressions and rules, in a process of their own with a cap on memory and on each one's CPU time.

`python tests/language_fuzzer.py COUNT [SEED]` fails on any error but `BadInput`, or an impossible roll.
"""

import json
import random
import resource
import signal
import sys
from contextlib import suppress
from time import process_time

import adjudge
from adjudge import BadInput
from adjudge.core.dice.asking import TypedDice

MEMORY, SECONDS = 400 * 2**20, 20
SMALL, LARGE = [0, 1, 1, 2, 2, 3, 4, 6, 6, 10], [20, 100, 999, 1000, 10**6, 10**15]
SCRAPS = [
    *"d()[]{},!<>=-*/%#_.\0\n٣İ²\ud800",
    "kh",
    "cs",
    "not ",
    "9" * 30,
    "(" * 60,
    "-" * 90,
    "table(",
    "r",
]


class Maker(random.Random):
    names = ()

    def number(self):
        return str(self.choice(LARGE if self.random() < 0.12 else SMALL))

    def amount(self, depth):
        return f"({self.expression(depth - 1)})" if self.random() < 0.2 else self.number()

    def dice(self, depth):
        faces = f"{{{self.number()},-{self.number()},{self.number()}}}"
        text = (
            f"{self.amount(depth)}d{self.choice(['F', faces, self.amount(depth), self.amount(depth), '6'])}"
        )
        for kinds in (
            ["ro<=", "rr", "rr>"],
            ["!>=", "!!>", "!p>=", "xo"],
            ["min", "max"],
            ["kh", "dl", "kl"],
            ["cs>="],
        ):
            if self.random() < 0.2:
                text += self.choice(kinds) + self.amount(depth)
        return text

    def pool(self, depth):
        shapes = ["pool({0})", "pool({0}, {1})", "times({2}, {3})", "{0}", *["p", "p"] * ("p" in self.names)]
        handfuls = [f"{self.amount(depth)}d{self.choice(['4', '6!', 'F', self.number()])}" for _ in range(2)]
        return self.choice(shapes).format(*handfuls, self.amount(depth), self.expression(depth - 1))

    def reading(self, depth):
        shapes = [
            "highest({0})",
            "lowest({0}, {2})",
            "largest_set({0})",
            "longest_run({0})",
            "pairs_won({0}, {1})",
        ]
        shapes += ["pool({0}) cs>={2}", "pool({0}) kh{2}", "{2}d4kh{2}!", "{2}d6p{2}"]
        return self.choice(shapes).format(self.pool(depth), self.pool(depth), self.amount(depth))

    def expression(self, depth):
        if depth <= 0:
            return self.choice([self.number(), "d6", "3d6!", *self.names, *self.names])
        shapes = [
            "{}+{}",
            "{}-{}",
            "({})*{}",
            "{}/({})",
            "({})%{}",
            "({})>=({})",
            "({}) and not ({})",
            "max({},{})",
        ]
        shapes += [
            "if({},{},{})",
            "{{{},{},{}}}kh2",
            "{{{},{}}}cs>2",
            "-({})[x]",
            "table(t,{})" if self.names else "{}",
        ]
        if self.random() < 0.2:
            return self.reading(depth)
        if self.random() < 0.4:
            return self.dice(depth)
        return self.choice(shapes).format(*(self.expression(depth - self.randint(1, 2)) for _ in range(3)))

    def text(self):
        text = self.expression(self.randint(1, 3))
        at = self.randrange(len(text))
        return text[:at] + self.choice(SCRAPS) + text[at + 1 :] if self.random() < 0.1 else text

    def definition(self, may_call):
        steps, repeat, self.names = {}, None, ["n", "w"]
        if self.random() < 0.3:
            repeat = {
                "until": f"n < 1 or {self.text()}",
                "next": {"n": f"min(n - 1 + ({self.text()}) % 2, 9)"},
            }
        if self.random() < 0.4:
            steps["p"] = f"pool({self.pool(1)})"
            self.names.append("p")
        if may_call and self.random() < 0.3:
            steps["k"] = f"own.{self.choice('yyyx')}(n = {self.amount(1)}, w = {self.choice(['w', 'd3'])})"
            self.names += ["k.a", "(k.outcome == x)"]
        for name in ["a", "b", "c"][: self.randint(1, 3)]:
            steps[name] = self.text()
            self.names.append(name)
        outcomes, self.names = {"x": self.text(), "y": "a>2"}, ()
        facts, tables = {"n": self.number(), "w": "2d4"}, {"t": {-99: 1, 3: "d4", 9: 0}}
        return {"facts": facts, "tables": tables, "repeat": repeat, "steps": steps, "outcomes": outcomes}

    def rule(self):
        define = self.definition(may_call=True)
        called = {"own.y": self.definition(may_call=False)} if "k" in define["steps"] else {}
        return {"rule": "own.x", "define": define, "house": {"rules": called}}


def try_dice(text):
    asked, total = TypedDice(text), None
    with suppress(BadInput):
        total = asked.roll(seed=1).total
    assert total in (None, *dict(asked.odds()[0]))


def try_rule(situation):
    ruled = json.loads(json.dumps(adjudge.rule(situation, seed=1).to_dict()))
    assert not ruled["odds"] or ruled["result"]["outcome"] in ruled["odds"]
    assert all(str(ruled["result"][name]) in spread for name, spread in ruled["distributions"].items())


def main(count, seed=0):
    resource.setrlimit(resource.RLIMIT_DATA, (MEMORY, MEMORY))
    maker, answered, slowest = Maker(seed), 0, (0, "")
    for turn in range(count):
        attempt, given = (try_dice, maker.text()) if turn % 3 else (try_rule, maker.rule())
        print(ascii(given), flush=True)
        signal.setitimer(signal.ITIMER_PROF, SECONDS)  # its signal ends the process
        start = process_time()
        with suppress(BadInput):
            attempt(given)
            answered += 1
        slowest = max(slowest, (process_time() - start, ascii(given)))
    peak = resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024
    print(f"{answered} of {count} answered, in {peak} MB. The slowest took {slowest[0]:.1f} s: {slowest[1]}")
    assert count / 5 < answered < count


if __name__ == "__main__":
    main(*map(int, sys.argv[1:]))

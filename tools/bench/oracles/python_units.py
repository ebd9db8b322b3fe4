"""Splits a Python corpus into units, for python-calls.py and python-tests.py.

A unit is an outermost function, a method, a class (holding its body and its
constructors) or a file (top-level code). Anything nested in a function belongs
to that function. Adjacent definitions of one name (@overload stubs, a property
with its setter) are a single unit.

The "oracle" entry of a Python corpus spec holds:
  apt      Debian packages that the corpus imports
  path     the folder to put on the import path
  source   path prefix of production code
  tests    path prefix of test code, or a list of them
  pytest   further pytest arguments (optional)
"""
import ast
import gzip
import json
import subprocess
import warnings
from functools import cached_property
from pathlib import Path

FUNCTIONS = (ast.FunctionDef, ast.AsyncFunctionDef)
CONSTRUCTORS = ("__init__", "__new__")
PYTEST = [f"python3-{name}" for name in ("pytest", "pluggy", "iniconfig", "packaging", "attr", "py")]
CORPUS_JS = Path(__file__).resolve().parent.parent / "corpus.js"


def bench(expression):
    """Evaluates a JavaScript expression over the exports of corpus.js."""
    script = f'import {{ cached, digest, unpackDebs }} from "{CORPUS_JS.as_uri()}"; console.log({expression})'
    return subprocess.check_output(["node", "--input-type=module", "-e", script], text=True).strip()


class Unit:
    def __init__(self, index, file, name, kind, start, end, parent):
        self.index, self.file, self.name, self.kind = index, file, name, kind
        self.start, self.end, self.parent = start, end, parent
        self.short = name.rsplit(".", 1)[-1]
        self.defs = []  # its def or class statements, constructors included

    def row(self):
        return [self.file, self.name, self.start, self.end]


def first_line(node):
    """The line on which a definition starts, decorators included."""
    return min([node.lineno] + [d.lineno for d in node.decorator_list])


def definitions(node):
    """The def and class statements of one scope, also inside if, try and with."""
    for child in ast.iter_child_nodes(node):
        if isinstance(child, (*FUNCTIONS, ast.ClassDef)):
            yield child
        elif not isinstance(child, ast.expr):
            yield from definitions(child)


class Corpus:
    def __init__(self, spec, root):
        self.options = json.loads(Path(spec).read_text())["oracle"]
        tests = self.options["tests"]
        self.tests = (tests,) if isinstance(tests, str) else tuple(tests)
        self.root = Path(root).resolve()
        self.units, self.trees, self.lines = [], {}, {}
        self.owner = {}  # file -> line number -> unit
        self.defined_at = {}  # (file, line of the def or class keyword) -> unit
        for path in sorted(self.root.rglob("*.py")):
            file = path.relative_to(self.root).as_posix()
            text = path.read_text(encoding="utf-8")
            with warnings.catch_warnings():
                warnings.simplefilter("ignore")
                self.trees[file] = ast.parse(text)
            self.lines[file] = text.split("\n")
            count = len(self.lines[file])
            top = self._add(file, "<file>", "file", 1, count, None)
            self.owner[file] = [top] * (count + 1)
            self._scan(self.trees[file], top)

    def _add(self, *fields):
        self.units.append(Unit(len(self.units), *fields))
        return self.units[-1]

    def _scan(self, scope, parent):
        file, previous = parent.file, None
        for node in definitions(scope):
            kind = "class" if isinstance(node, ast.ClassDef) else "function"
            name = node.name if parent.kind == "file" else f"{parent.name}.{node.name}"
            if parent.kind == "class" and node.name in CONSTRUCTORS:
                unit = parent
            elif previous and previous.name == name and previous.kind == kind == "function":
                unit = previous
                unit.end = node.end_lineno
            else:
                unit = self._add(file, name, kind, node.lineno, node.end_lineno, parent)
            unit.defs.append(node)
            self.defined_at[file, node.lineno] = previous = unit
            for line in range(first_line(node), node.end_lineno + 1):
                self.owner[file][line] = unit
            if kind == "class":
                self._scan(node, unit)

    def relative(self, path):
        """The corpus file at an absolute path, or None."""
        prefix = f"{self.root}/"
        file = path[len(prefix):] if path.startswith(prefix) else None
        return file if file in self.trees else None

    def digest(self):
        """The digest that the scorers check."""
        return bench(f"digest({json.dumps(str(self.root))})")

    @cached_property
    def import_path(self):
        """The corpus, then pytest and the spec's packages (unpacked, not installed)."""
        names = json.dumps(PYTEST + self.options["apt"])
        key = json.dumps("python-" + "+".join(self.options["apt"]))
        packages = bench(f"cached({key}, (dir) => unpackDebs({names}, dir))")
        return [self.root / self.options["path"], Path(packages, "usr/lib/python3/dist-packages")]


def write_truth(path, truth):
    """Writes gzipped JSON without a timestamp, so that equal truth is an equal file."""
    text = json.dumps(truth, separators=(",", ":"))
    Path(path).write_bytes(gzip.compress(text.encode(), mtime=0))

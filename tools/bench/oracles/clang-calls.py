"""clang-calls.py DIR FLAG...: the calls in a C or C++ corpus, by libclang, in the form that places.js reads.

A call counts where the source spells its callee's name. One that only a macro or the compiler makes is neutral.
"""
import json
import os
import re
import sys

from clang.cindex import CursorKind as K, Index, TranslationUnit

FUNCTIONS = {K.FUNCTION_DECL, K.CXX_METHOD, K.FUNCTION_TEMPLATE, K.CONSTRUCTOR, K.DESTRUCTOR, K.CONVERSION_FUNCTION}
CLASSES = {K.CLASS_DECL, K.STRUCT_DECL, K.UNION_DECL, K.CLASS_TEMPLATE}
CALLED = re.compile(r'\w+(?=\s*\()')
DEFINED = re.compile(r'\s*#\s*define\s+(\w+)|\w[^(;]*?\b(\w+)\s*\((?!.*;)')

os.chdir(sys.argv[1])
files = sorted(os.path.join(folder, name)[2:] for folder, _, names in os.walk('.') for name in names)
lines = {file: open(file, errors='replace').read().split('\n') for file in files if re.search(r'\.(c|cc|cpp|h)$', file)}
units, definitions, uses, sites, seen, mentioned = [], {}, [], [], set(), set()


def place(cursor):
    location = cursor.location
    file = location.file and os.path.relpath(location.file.name)
    return (file, location.line) if file in lines else None


def identity(cursor):
    """A constructor stands for its class, and an instance of a template for the template, which lies at its place."""
    if cursor.kind == K.CONSTRUCTOR:
        cursor = cursor.semantic_parent
    return cursor.spelling, place(cursor.get_definition() or cursor), cursor.get_usr()


def define(cursor, at, is_function):
    units.append([at[0], cursor.spelling, cursor.extent.start.line, cursor.extent.end.line, is_function])
    definitions.setdefault(cursor.get_usr(), set()).add(at)


def note_use(cursor, at):
    target = cursor.referenced
    if target is None or not place(target):
        return mentioned.add((*at, cursor.spelling if target is not None else None))
    if target.kind not in FUNCTIONS | CLASSES:
        return None
    name = target.spelling.split('<')[0]
    text = '\n'.join(lines[at[0]][at[1] - 1:cursor.extent.end.line + 1])
    after = '' if target.kind == K.CONSTRUCTOR else r'\s*[(<]'
    is_call = cursor.kind == K.CALL_EXPR and re.fullmatch(r'\w+', name) and re.search(rf'\b{name}\b{after}', text)
    if target.kind == K.CONSTRUCTOR and (target.is_copy_constructor() or target.is_move_constructor()):
        is_call = False
    mentioned.add((*at, name))
    uses.append((at, 'call' if is_call else 'neutral', identity(target)))


def walk(cursor):
    for child in cursor.get_children():
        at = place(child)
        key = at and (*at, child.location.column, child.kind.value, child.spelling)
        if not at or (child.kind in FUNCTIONS | CLASSES and key in seen):
            continue
        if child.kind in FUNCTIONS | CLASSES:
            seen.add(key)
            is_inline_constructor = child.kind == K.CONSTRUCTOR and cursor.kind in CLASSES
            is_pure = child.kind == K.CXX_METHOD and child.is_pure_virtual_method()
            if (child.is_definition() or is_pure) and not is_inline_constructor:
                define(child, at, child.kind in FUNCTIONS)
        elif child.kind == K.MACRO_DEFINITION:
            if is_function_macro(child):
                define(child, at, True)
        elif child.kind == K.MACRO_INSTANTIATION:
            macro = child.referenced
            if macro is not None and place(macro) and is_function_macro(macro):
                mentioned.add((*at, child.spelling))
                sites.append([*at, 'call', place(macro)])
        elif child.kind in (K.CALL_EXPR, K.DECL_REF_EXPR, K.MEMBER_REF_EXPR, K.TYPE_REF, K.TEMPLATE_REF):
            note_use(child, at)
        walk(child)


def is_function_macro(macro):
    file, line = place(macro)
    return f'{macro.spelling}(' in lines[file][line - 1]


for file in lines:
    if not file.endswith('.h'):
        unit = Index.create().parse(file, sys.argv[2:], options=TranslationUnit.PARSE_DETAILED_PROCESSING_RECORD)
        for diagnostic in [one for one in unit.diagnostics if one.severity >= 3][:1]:
            print(diagnostic, file=sys.stderr)
        walk(unit.cursor)

for at, how, (name, target, usr) in uses:
    places = definitions.get(usr) or ({target} if target and how == 'neutral' else ())
    sites.extend([*at, how if len(places) == 1 else 'neutral', one] for one in places)
    if not places:
        sites.append([*at, 'unresolved', name])

# What clang did not see: the body of a macro, a branch of `#if` that is off, a name that depends on a template.
known = {(file, name, line) for file, name, start, end, _ in units for line in range(start, end + 1)}
unseen = {}
for file, texts in lines.items():
    for number, text in enumerate(texts, 1):
        found = DEFINED.match(text)
        if found and (file, found[1] or found[2], number) not in known:
            unseen.setdefault(found[1] or found[2], []).append((file, number))
for file, texts in lines.items():
    for number, text in enumerate(texts, 1):
        for name in CALLED.findall(text):
            sites.extend([file, number, 'neutral', one] for one in unseen.get(name, ()))
            if (file, number, name) not in mentioned:
                sites.append([file, number, 'unresolved', name])

json.dump({'units': units, 'sites': sites}, sys.stdout)

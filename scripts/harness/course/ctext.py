# SPDX-License-Identifier: GPL-2.0
"""Finding the definitions of a C file by name, whatever its comments and layout.

As a program, it does the by-name edits of labs/helpers.sh.
"""
import re
import sys
from dataclasses import dataclass
from pathlib import Path

NOT_CODE = re.compile(r'/\*.*?\*/|//[^\n]*|"(?:\\.|[^"\\\n])*"|\'(?:\\.|[^\'\\\n])*\'|'
                      r'^[ \t]*#[ \t]*if[ \t]+0\b.*?^[ \t]*#[ \t]*(?:endif|else)|'
                      r'^[ \t]*#(?:\\\n|/\*.*?\*/|[^\n])*', re.S | re.M)
COMMENT_ABOVE = re.compile(r'(?:^/\*(?:(?!\*/).)*\*/\n|^//[^\n]*\n)+\Z', re.S | re.M)
ANNOTATION = re.compile(r'\b__\w+\s*\([^()]*(\([^()]*\))?[^()]*\)')


@dataclass(frozen=True)
class Definition:
    """A function, or a variable with an initialiser. The numbers are offsets in the text."""
    name: str
    is_static: bool
    comment: int    # where the comment directly above it starts; else the same as @start
    start: int
    body: int       # its { or =
    end: int


class Misfit(Exception):
    """The file does not have what an edit needs."""


def definitions(text: str) -> list[Definition]:
    code = NOT_CODE.sub(lambda found: ' ' * len(found[0]), text)
    found, depth, after, body = [], 0, 0, None
    for token in re.finditer(r'[{}();=]', code):
        if not depth and body is None and (token[0] == '=' or (
                token[0] == '{' and code[after:token.start()].rstrip().endswith(')'))):
            body = token.start()
        depth += (token[0] in '{(') - (token[0] in '})')
        if depth or not (token[0] == ';' or (token[0] == '}' and body and code[body] == '{')):
            continue
        if body is not None:
            head = code[after:body]
            start = after + len(head) - len(head.lstrip())
            name = re.search(r'(\w+)\s*(?:[(\[]|(?:__\w+\s*)*$)', ANNOTATION.sub('', head))
            comment = COMMENT_ABOVE.search(text, after, start)
            if name:
                found.append(Definition(name[1], bool(re.search(r'\bstatic\b', head)),
                                        comment.start() if comment else start, start, body,
                                        token.end()))
        after, body = token.end(), None
    return found


def find(text: str, name: str) -> Definition:
    for definition in definitions(text):
        if definition.name == name:
            return definition
    raise Misfit(f'it has no definition of {name}')


def replace(text: str, source: str) -> str:
    """Put each definition of @source in the place of its namesake, with any comment."""
    for new in definitions(source):
        old = find(text, new.name)
        start = old.start if new.comment == new.start else old.comment
        text = text[:start] + source[new.comment:new.end] + text[old.end:]
    return text


def remove(text: str, *names: str) -> str:
    for name in names:
        old = find(text, name)
        text = text[:old.comment] + text[old.end:].lstrip('\n')
    return text


def stub(text: str, name: str, task: str, *statements: str) -> str:
    old = find(text, name)
    body = ''.join(f'\t{line}\n' for line in (f'/* TODO: {task} */', *statements))
    return f'{text[:old.body]}{{\n{body}}}{text[old.end:]}'


def set_member(text: str, name: str, member: str, value: str = '') -> str:
    """Set a member of a variable's initialiser; or, with no value, leave it out."""
    old = find(text, name)
    body, count = re.subn(rf'\n?[ \t]*\.{member}\s*=[^,}}]*,?[^\n}}]*', '', text[old.body:old.end])
    if not count and not value:
        raise Misfit(f'{name} does not set .{member}')
    if value:
        head, _, tail = body.rpartition('}')
        body = f'{head}\t.{member}\t\t= {value},\n}}{tail}'
    return text[:old.body] + body + text[old.end:]


def main(edit: str, name: str, *arguments: str) -> None:
    file = Path(name)
    try:
        if edit == 'replace':
            file.write_text(replace(file.read_text(), Path(arguments[0]).read_text()))
        elif edit == 'remove':
            file.write_text(remove(file.read_text(), *arguments))
        elif edit == 'stub':
            file.write_text(stub(file.read_text(), *arguments))
        else:
            file.write_text(set_member(file.read_text(), *arguments))
    except (Misfit, OSError) as misfit:
        sys.exit(f'it no longer fits {name}: {misfit}')


if __name__ == '__main__':
    main(*sys.argv[1:])

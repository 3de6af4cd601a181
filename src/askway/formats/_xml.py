"""The one way in for XML: bounded, without entities, with errors that name the file and the line."""

import reprlib
from dataclasses import dataclass, field
from pathlib import Path
from xml.parsers import expat

from askway.core import InputError
from askway.formats._json import read_bytes

MAX_XML_BYTES = 8 << 20
_LARGEST_NUMBER = 1e30


@dataclass(frozen=True, slots=True, eq=False)
class Element:
    """Prefixes stay part of a name, because robots' files often use some that they never declare."""

    file: Path
    line: int
    tag: str
    attributes: dict[str, str]
    children: list["Element"] = field(default_factory=list)

    def all(self, tag: str) -> list["Element"]:
        return [child for child in self.children if child.tag == tag]

    def first(self, tag: str) -> "Element":
        """One that is left out stands for its defaults, so it comes as an empty one."""
        return next(iter(self.all(tag)), Element(self.file, self.line, tag, {}))

    def text(self, name: str) -> str:
        if not (value := self.attributes.get(name, "").strip()):
            raise self.fault(f'<{self.tag} {name}="..."> is missing. Add it')
        return value

    def numbers(self, name: str, count: int, default: str | None = None) -> list[float]:
        text = self.attributes.get(name, "").strip() or default or self.text(name)
        try:
            values = [float(word) for word in text.split()]
        except ValueError:
            values = []
        if len(values) != count or not all(abs(value) < _LARGEST_NUMBER for value in values):
            wanted = "a finite number" if count == 1 else f"{count} finite numbers with spaces between them"
            raise self.fault(f"<{self.tag}> has {name}={reprlib.repr(text)}. Give {wanted}, such as 0.25")
        return values

    def fault(self, problem: str) -> InputError:
        return InputError(f"{self.file}, line {self.line}: {problem}.")


def read_xml(file: Path) -> list[Element]:
    """Every element in the file's order, so the root comes first. Text between tags is dropped."""
    content, parser = read_bytes(file, MAX_XML_BYTES), expat.ParserCreate()
    elements: list[Element] = []
    unclosed: list[Element] = []

    def start(tag: str, attributes: dict[str, str]) -> None:
        elements.append(element := Element(file, parser.CurrentLineNumber, tag, attributes))
        if unclosed:
            unclosed[-1].children.append(element)
        unclosed.append(element)

    def refuse_entity(*_: object) -> None:
        raise InputError(
            f"{file}, line {parser.CurrentLineNumber}: it declares an XML entity, which can swell without limit or "
            "open other files. Write its value out in its place."
        )

    parser.StartElementHandler, parser.EntityDeclHandler = start, refuse_entity
    parser.EndElementHandler = lambda _: unclosed.pop()
    try:
        parser.Parse(content, True)
    except (expat.ExpatError, ValueError, LookupError) as error:
        raise InputError(f"{file} is not well-formed XML ({error}). Mend it, or export it again as UTF-8.") from None
    return elements

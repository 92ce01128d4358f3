"""Writer's files, as text with a line for each paragraph, **bold**, *italics* and _underlining_."""

import zipfile
from xml.etree import ElementTree
from xml.sax.saxutils import escape

_URN = "urn:oasis:names:tc:opendocument:xmlns"
_TYPE = "application/vnd.oasis.opendocument.text"
_MARKS = {
    ("font-weight", "bold"): "**",
    ("font-style", "italic"): "*",
    ("text-underline-style", "solid"): "_",
}
_BLANKS = {"s": " ", "tab": "\t", "line-break": "\n"}


def write(path, text):
    """Plain paragraphs only."""
    body = "".join(f"<t:p>{escape(line)}</t:p>" for line in text.splitlines())
    with zipfile.ZipFile(path, "w") as file:
        file.writestr("mimetype", _TYPE)
        file.writestr(
            "META-INF/manifest.xml",
            f'<m:manifest xmlns:m="{_URN}:manifest:1.0" m:version="1.2">'
            f'<m:file-entry m:full-path="/" m:version="1.2" m:media-type="{_TYPE}"/>'
            '<m:file-entry m:full-path="content.xml" m:media-type="text/xml"/></m:manifest>',
        )
        file.writestr(
            "content.xml",
            f'<o:document-content xmlns:o="{_URN}:office:1.0" xmlns:t="{_URN}:text:1.0"'
            f' o:version="1.2"><o:body><o:text>{body}</o:text></o:body></o:document-content>',
        )


def read(path):
    with zipfile.ZipFile(path) as file:
        root = ElementTree.fromstring(file.read("content.xml"))
    marks = {
        _attributes(style)["name"]: "".join(
            _MARKS.get(pair, "") for part in style for pair in _attributes(part).items()
        )
        for style in root.iterfind(".//{*}style")
    }

    def text(element):
        attributes = _attributes(element)
        inside = _BLANKS.get(_plain(element.tag), "") * int(attributes.get("c", 1))
        inside += (element.text or "") + "".join(text(part) + (part.tail or "") for part in element)
        mark = marks.get(attributes.get("style-name"), "") if inside else ""
        return mark + inside + mark[::-1]

    return "\n".join(text(each) for each in root.iter() if _plain(each.tag) in ("p", "h"))


def _attributes(element):
    return {_plain(name): value for name, value in element.attrib.items()}


def _plain(name):
    return name.rpartition("}")[2]

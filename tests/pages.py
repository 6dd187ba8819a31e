"""Tests look into a page of HTML with XPath, parsed as a browser would parse it."""

import elementpath
import tinyhtml5


class Node:
    def __init__(self, element, root):
        self._element, self._root = element, root
        self.tag, self.attrib, self.get = element.tag, element.attrib, element.get
        self.findtext = element.findtext

    def xpath(self, path):
        selector = elementpath.Selector(path, parser=elementpath.XPath1Parser)
        found = selector.select(self._root, item=self._element)
        if not isinstance(found, list):
            return found
        return [each if isinstance(each, str) else Node(each, self._root) for each in found]

    def text_content(self):
        return "".join(self._element.itertext())

    def get_element_by_id(self, wanted):
        found = [each for each in self._element.iter() if each.get("id") == wanted]
        return Node(found[0], self._root)


def parse(text):
    root = tinyhtml5.parse(text, namespace_html_elements=False)
    for element in root.iter():
        if isinstance(element.tag, str):
            element.tag = element.tag.rpartition("}")[2]  # A picture's tags have a namespace.
        else:
            element.text = ""  # A comment is no text of the page.
    return Node(root, root)

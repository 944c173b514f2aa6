"""The code and the outputs of a saved lesson, to hold its exercises and its prose to them."""

import ast
import math

from tests.course.support import cells


def defined_in(number, *names, **given):
    """Runs only the definitions of these names, as the English notebook first gives them."""
    namespace = {"math": math, "__name__": __name__, **given}
    for cell in cells(number, "en", "code"):
        for node in ast.parse(cell.source).body:
            name = (
                ast.unparse(node.targets[0]) if isinstance(node, ast.Assign) else getattr(node, "name", None)
            )
            if name in names and name not in namespace:
                exec(ast.unparse(node), namespace)
    return namespace


def printed(number, language="en"):
    """All that the saved notebook shows as plain text."""
    outputs = [output for cell in cells(number, language, "code") for output in cell.outputs]
    return "\n".join(output.get("text") or output["data"].get("text/plain", "") for output in outputs)

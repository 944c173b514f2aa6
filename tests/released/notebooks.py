"""What is kept of a released lesson: its English code, and each language's text outputs."""


def code_in(language, english_code):
    return english_code.replace('language="en"', f'language="{language}"')


def text_outputs(cell):
    return [output.get("text") or output["data"].get("text/plain", "") for output in cell.outputs]

"""Generated, mangled and real input for the readers."""

import io
from pathlib import Path

import pytest
from hypothesis import HealthCheck, settings
from hypothesis import strategies as st
from PIL import Image

from bot.rules.refusal import Refusal

quick = settings(
    derandomize=True, deadline=None, max_examples=80, suppress_health_check=list(HealthCheck)
)

PIECES = [
    *"\n\t \"'[]{}(),;:=+-–./_~$*#%\\0159xé\u200b\0",
    *("-1", "1e999", "nan", "9" * 5000, "0x" + "f" * 5000, "none", "null", "true", "ZZ999", "A0"),
]
scalars = st.booleans() | st.integers() | st.floats() | st.text() | st.sampled_from(PIECES)
values = st.recursive(
    scalars, lambda inner: st.lists(inner) | st.dictionaries(st.text(), inner), max_leaves=4
)


@st.composite
def mangled(draw, text):
    for _ in range(draw(st.integers(1, 4))):
        start = draw(st.integers(0, len(text)))
        end = start + draw(st.sampled_from([0, 1, 2, 8, 40]))
        text = text[:start] + draw(st.sampled_from(["", *PIECES])) + text[end:]
    return text


def answer(reader, *given):
    """The reader's result, or None once its refusal has been found short."""
    try:
        return reader(*given)
    except Refusal as refusal:
        message = str(refusal)
    assert 10 < len(message) < 400
    return None


def real_file(name):
    path = Path(__file__).parents[3] / "shared" / "samples" / name
    if not path.exists():
        pytest.skip("other people's sample files are not here")
    return path.read_bytes()


def saved(picture, kind="PNG", **options):
    file = io.BytesIO()
    picture.save(file, kind, **options)
    return file.getvalue()


def plain_picture(width, height, colour="red"):
    return saved(Image.new("RGB", (width, height), colour))

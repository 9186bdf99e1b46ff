import io
import struct
import zlib

import pytest
from hypothesis import given
from hypothesis import strategies as st
from PIL import ExifTags, Image, PngImagePlugin

from bot.formats.picture_decoding import background_on_grid, portrait
from bot.formats.picture_limits import MAX_STORED_SIDE, check_stored
from bot.formats.pictures import prepare_background, prepare_portrait
from bot.rules.refusal import Refusal
from tests.formats.inputs import answer, plain_picture, quick, saved

RED, BLUE, PAPER = (255, 0, 0), (0, 0, 255), (235, 232, 224)


def shown(data):
    return Image.open(io.BytesIO(data))


def near(colour):
    return pytest.approx(colour, abs=12)


def test_a_background_is_cut_at_its_offset_and_padded_to_whole_squares():
    picture = Image.new("RGB", (150, 110), BLUE)
    picture.paste(RED, (20, 10, 150, 110))
    background = prepare_background(saved(picture), pixels_per_square=50, offset=(20, 10))
    stored = shown(background.data)
    assert (background.width, background.height, stored.size) == (3, 2, (144, 96))
    assert stored.getpixel((1, 1)) == near(RED)
    assert stored.getpixel((141, 50)) == near(PAPER)


def test_a_portrait_is_a_small_square():
    _, data = prepare_portrait(plain_picture(600, 900))
    assert shown(data).size == (256, 256)


@pytest.mark.parametrize(("across", "stored"), [(10, 960), (100, 4000)])
def test_a_big_picture_is_scaled_down(across, stored):
    background = background_on_grid(plain_picture(5000, 500), across, None, (0, 0))
    assert shown(background.data).size == (stored, stored // 10)
    check_stored(background.data, MAX_STORED_SIDE)


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "WEBP", "AVIF"])
def test_a_phone_photo_is_turned_upright_and_loses_its_metadata(kind):
    picture = Image.new("RGB", (80, 40), BLUE)
    picture.paste(RED, (0, 0, 40, 40))
    exif = Image.Exif()
    exif.update({ExifTags.Base.Orientation: 6, ExifTags.Base.Artist: "Someone"})
    background = background_on_grid(saved(picture, kind, exif=exif), 1, None, (0, 0))
    assert (background.width, background.height) == (1, 2)
    assert shown(background.data).getpixel((20, 10)) == near(RED)
    assert b"Someone" not in background.data
    assert not shown(background.data).getexif()


def flat(mode, colour):
    return Image.new(mode, (8, 8), colour)


KINDS = {
    "transparent": (saved(flat("RGBA", (0, 0, 0, 0))), PAPER),
    "palette": (saved(flat("P", 0), transparency=0), PAPER),
    "cmyk": (saved(flat("CMYK", (0, 255, 255, 0)), "JPEG"), RED),
    "16-bit": (saved(flat("I;16", 32768)), (128, 128, 128)),
    "animated": (saved(flat("RGB", RED), "GIF", save_all=True, append_images=[flat("L", 0)]), RED),
    "webp": (saved(flat("RGB", BLUE), "WEBP"), BLUE),
    "avif": (saved(flat("RGB", BLUE), "AVIF"), BLUE),
}


@pytest.mark.parametrize("kind", KINDS)
def test_every_kind_of_picture_keeps_its_colour(kind):
    data, colour = KINDS[kind]
    assert shown(portrait(data)[1]).getpixel((99, 99)) == near(colour)


def annotated(size, packed=True):
    notes = PngImagePlugin.PngInfo()
    notes.add_itxt("XML:com.adobe.xmp", "x" * size, zip=packed)
    return saved(flat("RGB", RED), pnginfo=notes)


def test_a_png_with_a_large_block_of_metadata_is_read():
    profiled = saved(flat("RGB", RED), icc_profile=bytes(3 * 2**20))
    for data in (annotated(3 * 2**20), annotated(3 * 2**20, packed=False), profiled):
        assert shown(portrait(data)[1]).getpixel((99, 99)) == near(RED)
    assert (prepare_background(annotated(3 * 2**20), squares_across=2)).width == 2


def test_a_bomb_of_metadata_is_refused_as_that():
    with pytest.raises(Refusal, match="64 MiB of metadata"):
        portrait(annotated(65 * 2**20))


def claiming(width, height):
    data = plain_picture(1, 1)
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


@pytest.mark.parametrize(
    ("data", "grid", "message"),
    [
        (claiming(11_000, 11_000), {"squares_across": 9}, "120 megapixels"),
        (claiming(90_000, 90_000), {"squares_across": 9}, "120 megapixels"),
        (b"%PDF-1.7", {"squares_across": 9}, "not a picture"),
        (plain_picture(300, 300)[:-80], {"squares_across": 9}, "cut short"),
        (plain_picture(300, 300), {}, "how many squares"),
        (plain_picture(300, 300), {"squares_across": 0}, "1 to 200"),
        (plain_picture(300, 300), {"pixels_per_square": 1}, "300x300 squares"),
    ],
    ids=range(7),
)
def test_a_bad_picture_or_grid_is_explained(data, grid, message):
    with pytest.raises(Refusal, match=message):
        prepare_background(data, **grid)


@quick
@given(st.sampled_from(list(KINDS)), st.integers(0, 120), st.binary(max_size=4), st.integers(-9, 9))
def test_any_picture_is_read_or_refused(kind, place, noise, offset):
    data = KINDS[kind][0]
    answer(background_on_grid, data[:place] + noise + data[place + 2 :], 2, None, (offset, 0))

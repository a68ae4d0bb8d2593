import pypdfium2
import pytest

from wishkey.catalogue import catalogue
from wishkey.pictures.scenes import Scene
from wishkey.printing.artwork import draw_scene
from wishkey.printing.document import Box, make_pdf

SQUARE = Box(0, 0, 100, 100)


def drawn(scene):
    def draw(pdf):
        pdf.canvas.setPageSize((100, 100))
        pdf.stamp("as on a card", SQUARE, lambda: draw_scene(pdf, scene, SQUARE))
        pdf.canvas.showPage()

    page = pypdfium2.PdfDocument(make_pdf(draw, "", catalogue(), "a4"))[0]
    return page.render().to_pil().convert("RGB")


def test_the_glow_lets_the_backdrop_show_through():
    scene = Scene("night", "🔴")
    glow = scene.layers()[1]
    red, _, blue = drawn(scene).getpixel((glow.x, round(glow.y - 0.46 * glow.size)))
    assert 0x46 < red < blue < 220  # lighter than the night, and far from white


@pytest.mark.parametrize("picture", ["🔴🟢🔵", "🔵🔴🟢", "🟢🔵🔴"])
def test_each_emoji_is_where_the_scene_puts_it(picture):
    scene = Scene("rays", picture)
    image = drawn(scene)
    for layer in scene.layers()[2:]:
        fill = "#" + bytes(image.getpixel((layer.x, layer.y))).hex()
        assert fill in layer.shapes.lower()

"""Pictures made for one test."""

from io import BytesIO

from PIL import Image, ImageDraw


def own_name(number, size="1600x1200"):
    return f"own-picture-{number:024x}-{size}"


def picture(size, kind="jpeg", colour="teal", **options):
    """Ruled and lit from one side, with a red top left corner."""
    shade = Image.linear_gradient("L").resize(size).point(lambda level: level // 3)
    image = Image.composite(Image.new("RGB", size), Image.new("RGB", size, colour), shade)
    pen, saved = ImageDraw.Draw(image), BytesIO()
    for x in range(0, size[0], 97):
        pen.line((x, 0, x + size[1] // 3, size[1]), "wheat", 3)
    pen.rectangle((0, 0, size[0] // 5, size[1] // 5), "red")
    image.save(saved, kind, **options)
    return saved.getvalue()


def photograph(size, colour="teal"):
    """Taken with the camera on its side, at a place that it recorded."""
    exif = Image.Exif()
    exif.update({0x0112: 6, 0x0110: "SECRET camera"})
    exif.get_ifd(0x8825)[2] = (51.0, 30.0, 7.0)
    return picture(size, colour=colour, exif=exif, quality=95)


def chosen(content, name="photo.jpg", media_type="image/jpeg"):
    """As Playwright gives a file to a field."""
    return {"name": name, "mimeType": media_type, "buffer": content}

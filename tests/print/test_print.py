"""PDFs in poppler and pdflatex, which must be on the PATH. It needs a debug build."""

import re
import subprocess
from pathlib import Path

import numpy
import pytest
from PIL import Image, ImageFilter

ROOT = Path(__file__).resolve().parents[2]
BINARY = ROOT / "target/debug/algoslate"
GALLERY = re.findall(r"```rhai\n(.*?)\n```", (ROOT / "docs/gallery.md").read_text(), re.DOTALL)
# A PNG moves text and rules onto whole pixels, so ink may lie this many pixels from its twin.
SHIFT = 2
# Levels of 255 by which a pixel may be darker or lighter than any near its twin.
TOLERANCE = 96


def run(folder, *command):
    done = subprocess.run(command, cwd=folder, capture_output=True, text=True, timeout=300)
    assert done.returncode == 0, done.stdout + done.stderr
    return done


def script(folder, code):
    (folder / "script.rhai").write_text(code)
    run(folder, BINARY, "script.rhai")


def rendered(folder, name, dots_per_inch):
    command = ["pdftoppm", "-r", str(dots_per_inch), "-png", "-singlefile", name, "page"]
    assert run(folder, *command).stderr == ""
    return Image.open(folder / "page.png").convert("RGB")


def strays(image, other):
    """The pixels of one image that are unlike all those near the same place in the other."""
    window = 2 * SHIFT + 1
    least, most = (
        numpy.asarray(other.filter(extreme(window)), dtype=int)
        for extreme in (ImageFilter.MinFilter, ImageFilter.MaxFilter)
    )
    own = numpy.asarray(image, dtype=int)
    return int(((own < least - TOLERANCE) | (own > most + TOLERANCE)).any(axis=2).sum())


@pytest.mark.parametrize("code", GALLERY, ids=lambda code: re.findall(r'save\("(.*?)"', code)[-1])
def test_a_gallery_picture_prints_as_its_png(tmp_path, code):
    before, options = re.fullmatch(r'(.*)\.save\("[^"]*"(.*)\);\s*', code, re.DOTALL).groups()
    *setup, value = re.split(r"(?<=[;}])\n", before)
    options = re.sub(r"(fps|frames): [\d.]+,?", "", options)
    saves = 'picture.save("a.png", #{scale: 2}); picture.save("a.pdf");'
    script(tmp_path, "\n".join([*setup, f"let picture = draw({value}{options});", saves]))
    png, pdf = Image.open(tmp_path / "a.png"), rendered(tmp_path, "a.pdf", 192)
    assert max(abs(a - b) for a, b in zip(png.size, pdf.size, strict=True)) <= 1
    pdf = pdf.crop((0, 0, *png.size))
    # One missing digit gives about ninety.
    assert strays(png, pdf) + strays(pdf, png) < 40


def test_text_can_be_copied(tmp_path):
    lines = ["Grüße & <b> (x\\y)", "Привет", "שלום", "محمد"]
    cells = ", ".join(f"[`{line}`]" for line in lines)
    script(tmp_path, f'save([{cells}, [tex("x^2 + 1")]], "a.pdf")')
    text = run(tmp_path, "pdftotext", "a.pdf", "-").stdout
    assert [line for line in [*lines, "x² + 1"] if line not in text] == []


def test_four_centimetres_survive_pdflatex(tmp_path):
    script(
        tmp_path,
        """let square = figure(#{unit: "cm", caption: tex(`\\sqrt{2}`)});
        square.rect([0, 0], [4, 4], #{fill: "#f00"});
        square.save("square.pdf");
        solution("midpoint").save("steps.pdf");""",
    )
    (tmp_path / "paper.tex").write_text(
        r"\documentclass{article}\usepackage{graphicx}\begin{document}"
        r"\includegraphics{square.pdf}\newpage\includegraphics[page=5,width=8cm]{steps.pdf}"
        r"\end{document}"
    )
    log = run(tmp_path, "pdflatex", "-interaction=nonstopmode", "paper.tex").stdout
    assert "warning" not in log.lower()
    pixels = numpy.asarray(rendered(tmp_path, "paper.pdf", 254), dtype=int)
    rows, cols = numpy.nonzero(pixels[..., 0] - pixels[..., 1] > 128)
    assert [numpy.ptp(rows) + 1, numpy.ptp(cols) + 1] == pytest.approx([400, 400], abs=2)
    assert "4. Draw the line" in run(tmp_path, "pdftotext", "paper.pdf", "-").stdout

//! Scenes as the pages of a PDF. It holds no date and no random name, so its bytes repeat.

mod fonts;
mod marks;

use miniz_oxide::deflate::core::{
    CompressorOxide, TDEFLFlush, compress_to_output, create_comp_flags_from_zip_params,
};
use pdf_writer::{Filter, Finish, Name, Rect, Ref, TextStr};

use self::fonts::Fonts;
use self::marks::{Drawing, Resource};
use super::enlarged;
use crate::bail;
use crate::figure::font::built_in;
use crate::figure::paper::POINT;
use crate::figure::{Rgb, Scene};
use crate::support::{Result, stop};

/// In points: 200 inches, past which some readers refuse a page.
const LONGEST_SIDE: f64 = 14_400.0;
/// The fastest, since the page of a large chart is megabytes of numbers.
const COMPRESSION_LEVEL: i32 = 1;
/// Asks for zlib's header and checksum.
const WINDOW_BITS: i32 = 15;
const BYTES_AT_ONCE: usize = 1 << 18;

pub struct Pdf {
    file: File,
    tree: Ref,
    pages: Vec<Ref>,
    fonts: Fonts,
    has_real_size: bool,
}

struct File {
    objects: pdf_writer::Pdf,
    next: Ref,
}

impl Default for Pdf {
    fn default() -> Self {
        let mut file = File { objects: pdf_writer::Pdf::new(), next: Ref::new(1) };
        // The pdflatex of many installations warns of any later version.
        file.objects.set_version(1, 5);
        let tree = file.next.bump();
        Self { file, tree, pages: Vec::new(), fonts: Fonts::default(), has_real_size: false }
    }
}

impl Pdf {
    pub fn add_page(&mut self, scene: &Scene) -> Result<()> {
        built_in::require_outlines()?;
        let scale = (1.0 / POINT).min(LONGEST_SIDE / scene.size.x.max(scene.size.y));
        if scene.has_real_size && scale < 1.0 / POINT {
            bail!("at its real size the figure is over 5 metres long, the most for a PDF";
                "give it a smaller `unit`");
        }
        self.has_real_size |= scene.has_real_size;
        let Drawing { content, opacities, fonts, images } =
            marks::draw(scene, scale, &mut self.fonts)?;
        let images: Vec<Ref> = images
            .into_iter()
            .map(|(cols, pixels)| self.file.image(cols, pixels))
            .collect::<Result<_>>()?;
        let (content, id) = (self.file.stream(&content, None)?, self.file.next.bump());
        self.pages.push(id);

        let mut page = self.file.objects.page(id);
        let size = scene.size * scale;
        page.parent(self.tree).contents(content);
        page.media_box(Rect::new(0.0, 0.0, size.x as f32, size.y as f32));
        let mut resources = page.resources();
        let mut listed = resources.fonts();
        for font in fonts {
            let id = self.fonts.id(font, &mut self.file.next);
            listed.pair(Name(&Resource::Font.name(font)), id);
        }
        listed.finish();
        let mut listed = resources.x_objects();
        for (i, image) in images.into_iter().enumerate() {
            listed.pair(Name(&Resource::Image.name(i)), image);
        }
        listed.finish();
        let mut listed = resources.ext_g_states();
        for percent in opacities {
            let opacity = percent as f32 / 100.0;
            let mut state = listed.insert(Name(&Resource::Opacity.name(percent))).dict();
            state.pair(Name(b"CA"), opacity).pair(Name(b"ca"), opacity);
        }
        Ok(())
    }

    pub fn finish(mut self) -> Result<Vec<u8>> {
        self.fonts.embed(&mut self.file)?;
        let File { mut objects, mut next } = self.file;
        objects.pages(self.tree).count(self.pages.len() as i32).kids(self.pages);
        let mut catalog = objects.catalog(next.bump());
        catalog.pages(self.tree);
        if self.has_real_size {
            catalog.viewer_preferences().pair(Name(b"PrintScaling"), Name(b"None"));
        }
        catalog.finish();
        objects.document_info(next.bump()).producer(TextStr("algoslate"));
        Ok(objects.finish())
    }
}

impl File {
    fn stream(&mut self, bytes: &[u8], subtype: Option<Name>) -> Result<Ref> {
        let (id, packed) = (self.next.bump(), deflated(bytes)?);
        let mut stream = self.objects.stream(id, &packed);
        stream.filter(Filter::FlateDecode);
        if let Some(subtype) = subtype {
            stream.pair(Name(b"Subtype"), subtype);
        }
        Ok(id)
    }

    fn image(&mut self, cols: usize, pixels: &[Rgb]) -> Result<Ref> {
        let (cols, pixels) = enlarged(cols, pixels);
        let (id, packed) = (self.next.bump(), deflated(pixels.as_flattened())?);
        let mut image = self.objects.image_xobject(id, &packed);
        image.filter(Filter::FlateDecode);
        image.width(cols as i32).height((pixels.len() / cols) as i32).bits_per_component(8);
        image.color_space().device_rgb();
        Ok(id)
    }
}

fn deflated(bytes: &[u8]) -> Result<Vec<u8>> {
    let flags = create_comp_flags_from_zip_params(COMPRESSION_LEVEL, WINDOW_BITS, 0);
    let (mut compressor, mut packed) = (CompressorOxide::new(flags), Vec::new());
    let parts = bytes.chunks(BYTES_AT_ONCE).map(|part| (part, TDEFLFlush::None));
    for (part, flush) in parts.chain([(&[][..], TDEFLFlush::Finish)]) {
        stop::check()?;
        compress_to_output(&mut compressor, part, flush, |output| {
            packed.extend_from_slice(output);
            true
        });
    }
    Ok(packed)
}

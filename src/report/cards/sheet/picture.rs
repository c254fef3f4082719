//! A card's image, inside the page.

use base64::Engine;
use base64::engine::general_purpose::STANDARD;

pub struct Picture {
    media_type: &'static str,
    bytes: Vec<u8>,
}

impl Picture {
    pub const FORMATS: &str = "PNG, JPEG, GIF, WebP, AVIF, BMP or SVG";

    /// `None` unless the bytes start like one of [`Picture::FORMATS`].
    pub fn new(bytes: Vec<u8>) -> Option<Picture> {
        let has = |at: usize, mark: &[u8]| bytes.get(at..).is_some_and(|rest| rest.starts_with(mark));
        let media_type = match () {
            () if has(0, b"\x89PNG") => "png",
            () if has(0, b"\xff\xd8\xff") => "jpeg",
            () if has(0, b"GIF8") => "gif",
            () if has(8, b"WEBP") => "webp",
            () if has(4, b"ftypavi") => "avif",
            () if has(0, b"BM") => "bmp",
            () if bytes.windows(4).take(4096).any(|window| window == b"<svg") => "svg+xml",
            () => return None,
        };
        Some(Picture { media_type, bytes })
    }

    /// For a CSS background, where a browser runs none of an SVG's scripts.
    pub fn url(&self) -> String {
        format!("data:image/{};base64,{}", self.media_type, STANDARD.encode(&self.bytes))
    }
}

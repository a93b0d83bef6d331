//! The link by which other devices join a game.

use std::net::SocketAddr;

use qrcodegen::{QrCode, QrCodeEcc};
use rand::seq::IndexedRandom;
use serde_json::{Value, json};

/// The link may be copied by hand, so no two of these look alike. Twelve make 59 bits.
const LETTERS: &[u8] = b"23456789abcdefghjkmnpqrstuvwxyz";
const CODE_LENGTH: usize = 12;
/// The blank modules that a reader needs around a QR code.
const QUIET_ZONE: i32 = 4;

pub struct Invitation {
    address: SocketAddr,
    pub code: String,
}

impl Invitation {
    pub fn new(address: SocketAddr) -> Self {
        let letters = (0..CODE_LENGTH).filter_map(|_| LETTERS.choose(&mut rand::rng()));
        Self { address, code: letters.map(|&letter| char::from(letter)).collect() }
    }

    pub fn link(&self) -> String {
        format!("http://{}/?join={}", self.address, self.code)
    }

    pub fn caveat(&self) -> Option<&'static str> {
        self.address.ip().is_loopback().then_some(
            "Only this computer can open that link. For phones, add this computer's address on \
             their network, as in --web=192.168.1.20.",
        )
    }

    /// With the QR code as the outline of an SVG path.
    pub fn for_page(&self) -> Value {
        let (mut side, mut outline) = (0, String::new());
        if let Ok(code) = QrCode::encode_text(&self.link(), QrCodeEcc::Medium) {
            side = code.size() + 2 * QUIET_ZONE;
            for y in 0..code.size() {
                for x in (0..code.size()).filter(|&x| code.get_module(x, y)) {
                    outline += &format!("M{} {}h1v1h-1z", x + QUIET_ZONE, y + QUIET_ZONE);
                }
            }
        }
        json!({"link": self.link(), "caveat": self.caveat(), "side": side, "outline": outline})
    }
}

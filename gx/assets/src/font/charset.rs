//! The character sets, older than Unicode, that fonts number their glyphs in.

use encoding_rs::{BIG5, EUC_JP, EUC_KR, Encoding, GBK, SHIFT_JIS};

/// The upper half of the IBM PC's set, which is not one of the web's.
const IBM_PC: &str = "ÇüéâäàåçêëèïîìÄÅÉæÆôöòûùÿÖÜ¢£¥₧ƒáíóúñÑªº¿⌐¬½¼¡«»░▒▓│┤╡╢╖╕╣║╗╝╜╛┐\
    └┴┬├─┼╞╟╚╔╩╦╠═╬╧╨╤╥╙╘╒╓╫╪┘┌█▄▌▐▀αßΓπΣσµτΦΘΩδ∞φε∩≡±≥≤⌠⌡÷≈°∙·√ⁿ²■\u{A0}";

#[derive(Clone, Copy)]
pub(super) enum Charset {
    Unicode,
    IbmPc,
    /// A code is the one or two bytes of a character in this encoding.
    Bytes(&'static Encoding),
    /// A code is a row and a column, which this encoding stores with their top bits set.
    Grid(&'static Encoding),
}

impl Charset {
    /// The set with this name in X, for a font whose codes go up to `highest`.
    pub(super) fn named(registry: &str, encoding: &str, highest: u32) -> Option<Self> {
        let (registry, encoding) = (registry.to_lowercase(), encoding.to_lowercase());
        // A registry may end in the year of its edition.
        let charset = match (registry.split('.').next().unwrap_or_default(), encoding.as_str()) {
            ("" | "iso10646" | "unicode" | "fontspecific", _) | ("iso8859", "1") | (_, "fontspecific") => {
                Self::Unicode
            }
            (_, "cp437" | "437") | ("cp437" | "ibm437", _) => Self::IbmPc,
            ("jisx0208", _) => return Some(Self::Grid(EUC_JP)),
            ("gb2312", _) => return Some(Self::Grid(GBK)),
            ("ksc5601" | "ksx1001", _) => return Some(Self::Grid(EUC_KR)),
            ("big5", _) => return Some(Self::Bytes(BIG5)),
            ("jisx0201", _) => Self::Bytes(SHIFT_JIS),
            (registry, encoding) => {
                let labels = [&format!("{registry}-{encoding}"), encoding, registry];
                let found = labels.into_iter().find_map(|label| Encoding::for_label(label.as_bytes()));
                Self::Bytes(found.filter(|encoding| encoding.is_single_byte())?)
            }
        };
        // A font that has outgrown its set has been renumbered, whatever it still says.
        Some(if highest > 0xFF { Self::Unicode } else { charset })
    }

    pub(super) fn character(self, code: u32) -> Option<char> {
        let (encoding, code) = match self {
            Self::IbmPc if code > 0x7F => return IBM_PC.chars().nth(code as usize - 0x80),
            Self::Unicode | Self::IbmPc => return char::from_u32(code),
            Self::Grid(encoding) if code > 0xFF => (encoding, code | 0x8080),
            Self::Bytes(encoding) | Self::Grid(encoding) => (encoding, code),
        };
        let bytes = u16::try_from(code).ok()?.to_be_bytes();
        encoding
            .decode_without_bom_handling_and_without_replacement(&bytes[usize::from(code <= 0xFF)..])?
            .chars()
            .next()
    }
}

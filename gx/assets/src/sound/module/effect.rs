//! What the letters and numbers in a pattern mean.

/// A command in the effect column. Most that hold 0 mean what they last held.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Effect {
    #[default]
    None,
    Arpeggio(u8, u8),
    SlideUp(u8),
    SlideDown(u8),
    FineSlideUp(u8),
    FineSlideDown(u8),
    FinestSlideUp(u8),
    FinestSlideDown(u8),
    /// Slides to the note instead of playing it.
    Portamento(u8),
    PortamentoAndVolumeSlide(u8),
    Glissando(bool),
    Finetune(u8),
    /// Rate and depth.
    Vibrato(u8, u8),
    VibratoAndVolumeSlide(u8),
    VibratoShape(u8),
    Tremolo(u8, u8),
    TremoloShape(u8),
    Tremor(u8),
    Volume(u8),
    VolumeSlide(u8),
    FineVolumeUp(u8),
    FineVolumeDown(u8),
    GlobalVolume(u8),
    GlobalVolumeSlide(u8),
    EnvelopePosition(u8),
    /// Starts the sample this many times 256 frames in.
    Offset(u8),
    Retrigger(u8),
    /// How the volume changes each time, and the ticks between times.
    MultiRetrigger(u8, u8),
    Cut(u8),
    Delay(u8),
    Release(u8),
    Jump(u8),
    Break(u8),
    Loop(u8),
    RowDelay(u8),
    Speed(u8),
    Tempo(u8),
    /// Changes the tempo by this on each tick but the first.
    TempoSlide(i8),
    /// Makes the row this many ticks longer.
    TickDelay(u8),
    Stop,
    /// Any other of an S3M or an IT: its letter and its value.
    Impulse(char, u8),
    /// One that is not played.
    Other(u8, u8),
}

impl Effect {
    /// `letter` counts from 0 to 9 and then from A.
    pub(super) fn new(letter: u8, value: u8, is_xm: bool) -> Self {
        let (high, low) = (value >> 4, value & 15);
        match (name_of(letter), high) {
            ('0', _) if value == 0 => Self::None,
            ('0', _) => Self::Arpeggio(high, low),
            ('1', _) => Self::SlideUp(value),
            ('2', _) => Self::SlideDown(value),
            ('3', _) => Self::Portamento(value),
            ('4', _) => Self::Vibrato(high, low),
            ('5', _) => Self::PortamentoAndVolumeSlide(value),
            ('6', _) => Self::VibratoAndVolumeSlide(value),
            ('7', _) => Self::Tremolo(high, low),
            ('9', _) => Self::Offset(value),
            ('A', _) => Self::VolumeSlide(value),
            ('B', _) => Self::Jump(value),
            ('C', _) => Self::Volume(value),
            ('D', _) => Self::Break(high * 10 + low),
            ('E', 0x1) => Self::FineSlideUp(low),
            ('E', 0x2) => Self::FineSlideDown(low),
            ('E', 0x3) => Self::Glissando(low != 0),
            ('E', 0x4) => Self::VibratoShape(low),
            ('E', 0x5) => Self::Finetune(low),
            ('E', 0x6) => Self::Loop(low),
            ('E', 0x7) => Self::TremoloShape(low),
            ('E', 0x9) => Self::Retrigger(low),
            ('E', 0xA) => Self::FineVolumeUp(low),
            ('E', 0xB) => Self::FineVolumeDown(low),
            ('E', 0xC) => Self::Cut(low),
            ('E', 0xD) => Self::Delay(low),
            ('E', 0xE) => Self::RowDelay(low),
            ('F', _) if value == 0 => Self::Stop,
            ('F', 0..2) => Self::Speed(value),
            ('F', _) => Self::Tempo(value),
            ('G', _) => Self::GlobalVolume(value),
            ('H', _) => Self::GlobalVolumeSlide(value),
            ('K', _) => Self::Release(value),
            ('L', _) => Self::EnvelopePosition(value),
            ('R', _) => Self::MultiRetrigger(high, low),
            ('T', _) => Self::Tremor(value),
            ('X', 0x1) => Self::FinestSlideUp(low),
            ('X', 0x2) => Self::FinestSlideDown(low),
            // Panning, which one speaker has no use for.
            ('8' | 'P' | 'Y', _) | ('E', 0x8) | ('X', 0x5) => Self::None,
            // These turn off what is never on, or mean nothing in an XM.
            ('E', 0x0) if is_xm || low % 2 == 1 => Self::None,
            ('E', 0xF) if low == 0 => Self::None,
            _ => Self::Other(letter, high),
        }
    }

    /// Its name, if it is not played.
    pub(super) fn left_out(self) -> Option<String> {
        let Self::Other(letter, high) = self else { return None };
        Some(match (name_of(letter), high) {
            ('E', 0x0) => "E0x (the Amiga's filter)".to_owned(),
            ('E', 0xF) => "EFx (invert loop, or set macro)".to_owned(),
            ('Z', _) => "Zxx (MIDI macro or filter)".to_owned(),
            ('X', _) => format!("X{high:X}x (an extension of ModPlug's)"),
            ('?', _) => format!("number {letter}"),
            (letter, _) => format!("{letter}xx"),
        })
    }
}

fn name_of(letter: u8) -> char {
    char::from_digit(letter.into(), 36).unwrap_or('?').to_ascii_uppercase()
}

/// A command in an XM's volume column.
#[derive(Clone, Copy, Default, PartialEq, Eq)]
pub(super) enum Column {
    #[default]
    None,
    Volume(u8),
    /// On each tick but the first.
    Slide(i8),
    /// On the first tick.
    FineSlide(i8),
    VibratoRate(u8),
    Vibrato(u8),
    Portamento(u8),
    /// As an IT has it.
    Impulse(u8),
}

impl Column {
    pub(super) fn new(byte: u8) -> Self {
        let low = byte & 15;
        match byte {
            0x10..=0x50 => Self::Volume(byte - 0x10),
            0x60..=0x6F => Self::Slide(-(low as i8)),
            0x70..=0x7F => Self::Slide(low as i8),
            0x80..=0x8F => Self::FineSlide(-(low as i8)),
            0x90..=0x9F => Self::FineSlide(low as i8),
            0xA0..=0xAF => Self::VibratoRate(low),
            0xB0..=0xBF => Self::Vibrato(low),
            0xF0..=0xFF => Self::Portamento(low << 4),
            // Nothing, or panning.
            _ => Self::None,
        }
    }
}

//! The kit catches backends that are wrong on purpose, each in the case that is about its mistake.

use gx::backend::{Backend, Fill, FrameBuffer, Gx, Line, Span, Strip, Text, View};
use gx::{Color, GXGraphics, Point, Rect, Size};
use gx_conform::{Kit, Report, named_cases, table};

#[derive(Clone, Copy, Debug, PartialEq)]
enum Mistake {
    None,
    FillOneShort,
    RedAndBlueSwapped,
    BytesSwapped,
    KeyIgnored,
    DestKeyIgnored,
    AlphaIgnored,
    OpacityIgnored,
    BlendSlightlyFaint,
    ClipLeaks,
    ResetClipIgnored,
    ClipQueryTooWide,
    AlwaysVisible,
    SizeOfTheStrip,
    LineLosesAPixel,
    GlyphsAsBoxes,
    LongSpansCut,
    StripOriginIgnored,
    OverflowPanics,
}

struct Canvas<'a> {
    strip: Strip<'a>,
    view: View,
    mistake: Mistake,
}

impl Backend for Mistake {
    fn name(&self) -> &str {
        "../wrong"
    }

    fn render(&mut self, strip: Strip<'_>, scene: &mut dyn FnMut(&mut dyn GXGraphics)) {
        let (screen, area) = (strip.screen(), strip.area());
        let strip = match self {
            Self::StripOriginIgnored => Strip::new(screen, Rect { x: 0, ..area }, strip.into_pixels()),
            _ => strip,
        };
        scene(&mut Canvas { view: strip.view(), strip, mistake: *self });
    }
}

impl Canvas<'_> {
    fn paint(&mut self, area: Rect, color: Color) {
        (area.y..area.bottom())
            .for_each(|y| self.strip.row_mut(area.x, y, area.width as usize).fill(color.to_rgb565()));
    }

    /// Graphics with the same view and no mistake, for the provided methods.
    fn ask<T>(&mut self, question: impl FnOnce(&mut dyn GXGraphics) -> T) -> T {
        let (screen, area) = (self.strip.screen(), self.strip.area());
        let mut right = FrameBuffer::from_strip(Strip::new(screen, area, self.strip.pixels_mut()));
        right.view_mut().clone_from(&self.view);
        let answer = question(&mut right);
        self.view.clone_from(right.view());
        answer
    }

    fn viewer(&self) -> FrameBuffer<'static> {
        let mut viewer = FrameBuffer::from_strip(Strip::new(Size::default(), Rect::EMPTY, &mut []));
        viewer.view_mut().clone_from(&self.view);
        viewer
    }

    fn mix(&self, span: &Span<'_>, index: usize, below: Color) -> Color {
        let (source, right) = (Color::from_rgb565(span.colors()[index]), span.over(index, below));
        let [red, green, blue] = right.to_rgb888();
        match self.mistake {
            Mistake::RedAndBlueSwapped => Color::rgb(blue, green, red),
            Mistake::BytesSwapped => Color::from_rgb565(right.to_rgb565().swap_bytes()),
            Mistake::KeyIgnored if span.key().is_some() => source,
            Mistake::DestKeyIgnored if span.dest_key().is_some() => source,
            Mistake::AlphaIgnored if span.alpha().is_some() => source,
            Mistake::OpacityIgnored if span.opacity() < 255 => source,
            Mistake::BlendSlightlyFaint if span.opacity() < 255 => {
                below.blend(source, span.opacity().saturating_sub(1))
            }
            Mistake::LongSpansCut if index >= 128 => below,
            _ => right,
        }
    }
}

impl GXGraphics for Canvas<'_> {
    fn view(&self) -> &View {
        &self.view
    }

    fn view_mut(&mut self) -> &mut View {
        &mut self.view
    }

    fn write_span(&mut self, span: &Span<'_>) {
        for (index, x) in (0..span.colors().len()).zip(span.x()..) {
            let below = Color::from_rgb565(self.strip.row_mut(x, span.y(), 1)[0]);
            self.paint(Rect::new(x, span.y(), 1, 1), self.mix(span, index, below));
        }
    }

    fn write_fill(&mut self, fill: &Fill) {
        match self.mistake {
            Mistake::FillOneShort if fill.area().width == 17 => {
                self.paint(Rect { width: 16, ..fill.area() }, fill.color())
            }
            _ => fill.for_each_span(|span| self.write_span(span)),
        }
    }

    fn write_line(&mut self, line: &Line) {
        for at in line.points().skip(usize::from(self.mistake == Mistake::LineLosesAPixel)) {
            self.paint(Rect::new(at.x, at.y, 1, 1), line.color());
        }
    }

    fn write_text(&mut self, text: &Text<'_>) {
        for glyph in text.glyphs() {
            match self.mistake {
                Mistake::GlyphsAsBoxes => self.paint(glyph.area(), text.color()),
                _ => glyph.for_each_run(|run| self.paint(run, text.color())),
            }
        }
    }

    fn set_clip(&mut self, rect: Rect) {
        let leak = i32::from(self.mistake == Mistake::ClipLeaks);
        self.ask(|g| g.set_clip(Rect { width: rect.width.saturating_add(leak), ..rect }));
    }

    fn reset_clip(&mut self) {
        if self.mistake != Mistake::ResetClipIgnored {
            self.ask(|g| g.reset_clip());
        }
    }

    fn draw_rect(&mut self, rect: Rect, color: Color) {
        if self.mistake == Mistake::OverflowPanics {
            rect.x.checked_add(rect.width).expect("overflow");
        }
        self.ask(|g| g.draw_rect(rect, color));
    }

    fn clip(&self) -> Rect {
        self.viewer().clip().inflate((self.mistake == Mistake::ClipQueryTooWide).into())
    }

    fn is_visible(&self, rect: Rect) -> bool {
        self.mistake == Mistake::AlwaysVisible || self.viewer().is_visible(rect)
    }

    fn size(&self) -> Size {
        if self.mistake == Mistake::SizeOfTheStrip { self.strip.area().size() } else { self.strip.screen() }
    }
}

fn named_only() -> Kit {
    Kit::with_random(0, 0)
}

fn first_case(report: &Report) -> &str {
    report.failures().first().map_or("nothing", |failure| failure.case())
}

#[test]
fn each_mistake_is_caught_first_by_its_own_case() {
    let kit = named_only();
    let mistakes = [
        (Mistake::None, "nothing"),
        (Mistake::FillOneShort, "fill_rect, inside"),
        (Mistake::RedAndBlueSwapped, "clear"),
        (Mistake::BytesSwapped, "clear"),
        (Mistake::KeyIgnored, "key, inside"),
        (Mistake::DestKeyIgnored, "dest_key, inside"),
        (Mistake::AlphaIgnored, "key/every storage"),
        (Mistake::OpacityIgnored, "blend_rect, inside"),
        (Mistake::BlendSlightlyFaint, "blend_rect/every width"),
        (Mistake::ClipLeaks, "set_clip, inside"),
        (Mistake::ResetClipIgnored, "reset_clip, inside"),
        (Mistake::ClipQueryTooWide, "clip, inside"),
        (Mistake::AlwaysVisible, "is_visible/each pixel"),
        (Mistake::SizeOfTheStrip, "size"),
        (Mistake::LineLosesAPixel, "draw_line, inside"),
        (Mistake::GlyphsAsBoxes, "draw_text, inside"),
        (Mistake::LongSpansCut, "draw_bitmap/screen wide"),
        (Mistake::StripOriginIgnored, "set_pixel, inside"),
        (Mistake::OverflowPanics, "draw_rect, i32::MAX long"),
    ];
    for (mut mistake, case) in mistakes {
        assert_eq!(first_case(&kit.check(&mut mistake)), case, "{mistake:?}");
    }
}

#[test]
fn a_checksum_catches_a_mistake() {
    let case = named_cases().find(|case| case.name() == "draw_line").unwrap();
    assert_ne!(case.checksum(&mut Mistake::LineLosesAPixel), case.expected_checksum());
}

#[test]
fn a_write_to_padding_or_a_guard_is_caught() {
    let report = named_only().check_frame_buffer("overrun", |words, layout, scene| {
        words[layout.byte_offset(layout.size().width, 0) as usize / 2] = 0;
        scene(&mut FrameBuffer::new(words, layout).unwrap());
    });
    let message = "\"clear\" in the Casio E-125 layout: byte 1090 belongs to no pixel, and changed";
    assert_eq!(report.failures()[0].to_string(), message);
}

#[test]
fn a_failure_names_its_first_wrong_pixel_and_leaves_pictures() {
    let kit = named_only();
    let report = kit.check(&mut Mistake::FillOneShort);
    assert_eq!(report.failures()[0].pixel(), Some(Point::new(24, 6)));
    let line = "\"fill_rect, inside\" on a whole screen: pixel (24, 6) is 0xc5b2 and should be 0xed23";
    assert!(report.to_string().contains(line), "{report}");

    let folder = tempfile::tempdir().unwrap();
    assert_eq!(report.save(folder.path()).unwrap(), folder.path().join("wrong"));
    let colors = ["expected", "actual", "difference"].map(|kind| {
        let picture = image::open(folder.path().join(format!("wrong/fill_rect-inside.{kind}.png"))).unwrap();
        let zoom = picture.width() / 33;
        let [red, green, blue] = picture.to_rgb8().get_pixel(24 * zoom, 6 * zoom).0;
        Color::rgb(red, green, blue).to_rgb565()
    });
    assert_eq!(colors, [0xED23, 0xC5B2, 0xF800]);

    let table = table(&[kit.check(&mut Gx), report]);
    let fills = table.lines().find(|line| line.starts_with("fills")).unwrap();
    assert_eq!(Vec::from_iter(fills.split_whitespace()), ["fills", "71", "ok", "2/71", "FAILED"]);
}

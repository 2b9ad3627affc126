//! Keeps a frame from tearing, on a panel whose sync pin is wired.
//!
//! The controller refreshes the glass from its memory, row by row, about 60 times a second. If each strip is written
//! after one refresh has passed it, and before the next reaches it, the next shows the whole frame at once.

use gx::Rect;

use crate::layout::Layout;

/// The time allowed for drawing a strip, beyond that of sending it.
const STRIP_MICROS: u32 = 300;
/// The time allowed for interrupts and slow drawing.
const SPARE_MICROS: u32 = 1500;

/// A refresh of the glass. Times are microseconds on the transport's clock.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Scan {
    /// When it reads the first row.
    pub start: u32,
    /// The time from there to the next one's start.
    pub period: u32,
    /// The time at which the transport was asked.
    pub now: u32,
    /// How long a pixel takes on the bus.
    pub pixel_nanos: u32,
}

impl Scan {
    /// The refresh for `strips` to follow: this one if it is not too late, or else the next. `None` if they cannot be
    /// sent in time behind either, so that waiting would gain nothing.
    pub(crate) fn to_follow<I: Iterator<Item = Rect>>(
        self,
        layout: &Layout,
        strips: impl Fn() -> I,
    ) -> Option<Self> {
        let next = Self { start: self.start.wrapping_add(self.period), ..self };
        [self, next].into_iter().find(|scan| scan.leaves_time_for(layout, strips()))
    }

    /// A time by which it has read all of `area`.
    pub(crate) fn has_passed(&self, layout: &Layout, area: Rect) -> u32 {
        self.start
            .wrapping_add(self.period * layout.memory_rows_of(area).end as u32 / layout.memory_rows as u32)
    }

    /// A time until which the next refresh will not reach `area`. The pause between refreshes may be an eighth more
    /// rows.
    fn is_clear_until(&self, layout: &Layout, area: Rect) -> u32 {
        let rows = layout.memory_rows as u32 * 9 / 8;
        self.start.wrapping_add(self.period + self.period * layout.memory_rows_of(area).start as u32 / rows)
    }

    fn leaves_time_for(&self, layout: &Layout, mut strips: impl Iterator<Item = Rect>) -> bool {
        let from_now = |time: u32| time.wrapping_sub(self.now).cast_signed();
        let mut spent = 0;
        strips.all(|area| {
            let Rect { width, height, .. } = layout.place(area);
            let sending = (width * height) as u32 * self.pixel_nanos / 1000 + STRIP_MICROS;
            spent = spent.max(from_now(self.has_passed(layout, area))) + sending as i32;
            spent + SPARE_MICROS as i32 <= from_now(self.is_clear_until(layout, area))
        })
    }
}

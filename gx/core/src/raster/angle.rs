//! Sines without floating point.

/// The sine of each whole degree from 0 to 90, times 65536 and rounded.
const SINES: [i32; 91] = [
    0, 1144, 2287, 3430, 4572, 5712, 6850, 7987, 9121, 10252, 11380, 12505, 13626, 14742, 15855, 16962,
    18064, 19161, 20252, 21336, 22415, 23486, 24550, 25607, 26656, 27697, 28729, 29753, 30767, 31772, 32768,
    33754, 34729, 35693, 36647, 37590, 38521, 39441, 40348, 41243, 42126, 42995, 43852, 44695, 45525, 46341,
    47143, 47930, 48703, 49461, 50203, 50931, 51643, 52339, 53020, 53684, 54332, 54963, 55578, 56175, 56756,
    57319, 57865, 58393, 58903, 59396, 59870, 60326, 60764, 61183, 61584, 61966, 62328, 62672, 62997, 63303,
    63589, 63856, 64104, 64332, 64540, 64729, 64898, 65048, 65177, 65287, 65376, 65446, 65496, 65526, 65536,
];

/// The sine and cosine of an angle below 360 degrees, times 65536.
#[inline]
pub(super) fn sin_cos(degrees: u16) -> (i32, i32) {
    let sine = |degrees: u16| SINES[usize::from(degrees)];
    match degrees {
        ..90 => (sine(degrees), sine(90 - degrees)),
        90..180 => (sine(180 - degrees), -sine(degrees - 90)),
        180..270 => (-sine(degrees - 180), -sine(270 - degrees)),
        270.. => (-sine(360 - degrees), sine(degrees - 270)),
    }
}

#[cfg(test)]
mod tests {
    #[test]
    fn the_table_is_the_rounded_sine() {
        for degrees in 0..360 {
            let (sine, cosine) = f64::from(degrees).to_radians().sin_cos();
            assert_eq!(
                super::sin_cos(degrees),
                ((sine * 65536.0).round() as i32, (cosine * 65536.0).round() as i32)
            );
        }
    }
}

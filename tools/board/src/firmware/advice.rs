//! Turns the failures of a build that are no fault of the code into advice.

use crate::Chip;
use crate::image::too_large;

pub(super) fn explain(diagnostic: &str, chip: &Chip) -> Option<String> {
    let regions = [("FLASH", "flash", chip.program_flash_bytes), ("RAM", "RAM", chip.ram_bytes)];
    regions.into_iter().find_map(|(region, memory, size)| {
        let phrase = format!("will not fit in region '{region}': overflowed by ");
        let amounts =
            diagnostic.split(&phrase).skip(1).filter_map(|rest| rest.split(' ').next()?.parse().ok());
        amounts.max().map(|excess: usize| too_large(memory, size + excess, size))
    })
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::RP2040;

    #[test]
    fn an_overflow_is_given_in_sizes() {
        let linker = "rust-lld: error: section '.bss' will not fit in region 'RAM': overflowed by 1024 bytes\n\
                      rust-lld: error: section '.uninit' will not fit in region 'RAM': overflowed by 2048 bytes";
        let advice = explain(linker, &RP2040).unwrap();
        assert!(advice.contains("needs 266.0 KB of RAM and the board has 264.0 KB"));
        assert_eq!(explain("error[E0308]: mismatched types", &RP2040), None);
    }
}

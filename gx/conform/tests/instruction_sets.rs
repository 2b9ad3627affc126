//! The GX backend passes the kit with every set of kernels that this processor can run.

use gx::backend::InstructionSet;
use gx_conform::Kit;

#[test]
fn every_instruction_set_matches_the_model() {
    let kit = Kit::new();
    for mut instructions in InstructionSet::available() {
        kit.check(&mut instructions).assert_passed();
    }
}

//! Custom properties.

use std::collections::BTreeMap;

use gx::records::{PropertyRecord, property};
use tiled::{Properties, PropertyValue};

use super::{Packer, rgb565};
use crate::constants::Type;

impl Packer<'_> {
    /// Packs a list of properties, and returns the field that stands for it.
    pub(super) fn properties(&mut self, properties: &Properties) -> Result<i32, String> {
        let mut records = Vec::new();
        self.add_properties("", properties, &mut records)?;
        Ok(self.writer.add(&records))
    }

    fn add_properties(
        &mut self,
        prefix: &str,
        properties: &Properties,
        records: &mut Vec<u16>,
    ) -> Result<(), String> {
        // Sorted, so that every build gives the same words.
        for (name, value) in BTreeMap::from_iter(properties) {
            let name = format!("{prefix}{name}");
            let (kind, rust_type, value) = match value {
                &PropertyValue::BoolValue(value) => (property::BOOL, "bool", value.into()),
                &PropertyValue::IntValue(value) => (property::INT, "i32", value),
                &PropertyValue::FloatValue(value) => (property::FLOAT, "f32", value.to_bits() as i32),
                &PropertyValue::ColorValue(color) => (property::COLOR, "::gx::Color", rgb565(color)),
                &PropertyValue::ObjectValue(id) => (property::OBJECT, "::gx::map::ObjectId", id as i32),
                PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
                    (property::TEXT, "&str", self.writer.add_text(text))
                }
                PropertyValue::ClassValue { properties, .. } => {
                    self.add_properties(&format!("{name}."), properties, records)?;
                    continue;
                }
                PropertyValue::ListValue(_) => {
                    self.notes.warn(format!("lists are not supported: the property {name:?} is left out"));
                    continue;
                }
            };
            let name = self.notes.constants.add("property", &name, Type::Property(rust_type))?;
            PropertyRecord { name, kind, value }.pack(records);
        }
        Ok(())
    }
}

//! Finds the records in an XML tree, wherever they are nested, and their fields.

use crate::field::Field;
use crate::problem::{Fault, Warnings, closest, quote, suggestion};
use crate::xml::Element;

/// A kind of record.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) enum Kind {
    GameArea,
    Paddle,
    Ball,
    Row,
    BlockDefinition,
    Image,
}

impl Kind {
    const ALL: [Self; 6] =
        [Self::GameArea, Self::Paddle, Self::Ball, Self::Row, Self::BlockDefinition, Self::Image];

    fn name(self) -> &'static str {
        match self {
            Self::GameArea => "GameArea",
            Self::Paddle => "Paddle",
            Self::Ball => "Ball",
            Self::Row => "Row",
            Self::BlockDefinition => "BlockDefinition",
            Self::Image => "Image",
        }
    }

    fn fields(self) -> &'static [&'static str] {
        match self {
            Self::GameArea => {
                &["X", "Y", "Width", "Height", "ImageIndex", "BorderWidth", "BorderColor", "TextColor"]
            }
            Self::Paddle => &["YOffset", "MoveRate", "MaxVelocityModifier", "NoEffectWidth", "ImageIndex"],
            Self::Ball => &["YOffset", "Velocity", "ImageIndex"],
            Self::Row => &["X", "Y", "XSpace", "XWidth", "Blocks"],
            Self::BlockDefinition => &["Points", "HitsToDestroy", "ImageIndex"],
            Self::Image => &["FileName"],
        }
    }

    fn of(element: &Element) -> Option<Self> {
        Self::ALL.into_iter().find(|kind| element.is(kind.name()))
    }
}

/// One record of a level file.
pub(crate) struct Record<'a> {
    kind: Kind,
    pub(crate) line: usize,
    fields: Vec<Field<'a>>,
    unknown: Vec<&'a Element>,
}

impl<'a> Record<'a> {
    pub(crate) fn field(&self, name: &str) -> Result<Field<'a>, Fault> {
        let found = self.fields.iter().find(|field| field.name == name);
        found.copied().ok_or_else(|| missing(self.kind.name(), name, Some(self.line), &self.unknown))
    }
}

/// Says that `owner` lacks `name`, and points at an unknown element that may be a slip for it.
fn missing(owner: &str, name: &str, line: Option<usize>, unknown: &[&Element]) -> Fault {
    let cause = match line {
        Some(_) => format!("`{owner}` has no `{name}`"),
        None => format!("there is no `{name}` in {owner}"),
    };
    let slip = unknown.iter().find(|element| closest(&element.name, [name]).is_some());
    // Within a record, any unknown field is worth a mention.
    match (slip.or(line.and(unknown.first())), line) {
        (Some(slip), _) => Fault::at(slip.line, format!("{cause}, and has an unknown {}", quote(&slip.name))),
        (None, Some(line)) => Fault::at(line, cause),
        (None, None) => Fault::whole_file(cause),
    }
}

/// Every record of a level file, in file order.
#[derive(Default)]
pub(crate) struct Records<'a> {
    found: Vec<Record<'a>>,
    unknown: Vec<&'a Element>,
}

impl<'a> Records<'a> {
    pub(crate) fn find(root: &'a Element, warnings: &mut Warnings) -> Self {
        let mut records = Self::default();
        records.search_children(root, warnings);
        records
    }

    /// The records of one kind, of which there must be at least one.
    pub(crate) fn all(&self, kind: Kind) -> Result<Vec<&Record<'a>>, Fault> {
        let records: Vec<_> = self.found.iter().filter(|record| record.kind == kind).collect();
        if records.is_empty() {
            return Err(missing("the level", kind.name(), None, &self.unknown));
        }
        Ok(records)
    }

    /// The first record of a kind that a level should have once.
    pub(crate) fn one(&self, kind: Kind, warnings: &mut Warnings) -> Result<&Record<'a>, Fault> {
        let records = self.all(kind)?;
        for extra in &records[1..] {
            warnings.add(extra.line, repeated(kind.name(), records[0].line));
        }
        Ok(records[0])
    }

    fn search_children(&mut self, parent: &'a Element, warnings: &mut Warnings) {
        for child in &parent.children {
            if !self.search(child, warnings) {
                let hint = suggestion(&child.name, Kind::ALL.map(Kind::name));
                warnings.add(child.line, format!("unknown element {} is ignored{hint}", quote(&child.name)));
                self.unknown.push(child);
            }
        }
    }

    /// Collects the records in and under `element`. Returns false if it means nothing to a level.
    fn search(&mut self, element: &'a Element, warnings: &mut Warnings) -> bool {
        match Kind::of(element) {
            Some(kind) => self.add(kind, element, warnings),
            None if is_schema(element) => {}
            None if holds_record(element) => self.search_children(element, warnings),
            None => return false,
        }
        true
    }

    fn add(&mut self, kind: Kind, element: &'a Element, warnings: &mut Warnings) {
        let index = self.found.len();
        self.found.push(Record { kind, line: element.line, fields: Vec::new(), unknown: Vec::new() });
        for child in &element.children {
            if let Some(name) = kind.fields().iter().find(|name| child.is(name)) {
                let fields = &mut self.found[index].fields;
                match fields.iter().find(|field| field.name == *name) {
                    Some(first) => warnings.add(child.line, repeated(name, first.line)),
                    None => fields.push(Field { name, line: child.line, text: child.text.trim() }),
                }
                self.search_children(child, warnings);
            } else if !self.search(child, warnings) {
                let hint = suggestion(&child.name, kind.fields().iter().copied());
                let (name, owner) = (quote(&child.name), kind.name());
                warnings.add(child.line, format!("unknown field {name} of `{owner}` is ignored{hint}"));
                self.found[index].unknown.push(child);
            }
        }
    }
}

fn repeated(name: &str, first_line: usize) -> String {
    format!("more than one `{name}`: the first, on line {first_line}, counts")
}

fn is_schema(element: &Element) -> bool {
    element.is("schema")
}

fn holds_record(element: &Element) -> bool {
    element.children.iter().any(|child| Kind::of(child).is_some() || holds_record(child))
}

//! Turns XML text into a tree of elements that know their line.

use quick_xml::escape::resolve_predefined_entity;
use quick_xml::events::{BytesRef, BytesStart, Event};
use quick_xml::{Reader, XmlVersion};

use crate::limits;
use crate::problem::{Fault, quote};

/// An element. A DataSet treats attributes like child elements, so they come first among `children`.
#[derive(Debug)]
pub(crate) struct Element {
    /// Without any namespace prefix.
    pub(crate) name: String,
    pub(crate) line: usize,
    pub(crate) text: String,
    pub(crate) children: Vec<Element>,
}

impl Element {
    fn new(name: &str, line: usize, text: String) -> Self {
        Self { name: name.to_owned(), line, text, children: Vec::new() }
    }

    /// Names match in any letter case.
    pub(crate) fn is(&self, name: &str) -> bool {
        self.name.eq_ignore_ascii_case(name)
    }

    fn never_closed(&self) -> Fault {
        Fault::at(self.line, format!("{} is never closed", quote(&self.name)))
    }
}

/// Returns the root element.
pub(crate) fn parse(text: &str) -> Result<Element, Fault> {
    if text.chars().take(2).any(|c| c == '\0') {
        return Err(Fault::whole_file("this is not UTF-8 text: save the level as UTF-8"));
    }
    let lines = Lines::of(text);
    let mut reader = Reader::from_str(text);
    let config = reader.config_mut();
    config.expand_empty_elements = true;
    // The tree matches tags itself, because it knows where each was opened.
    config.check_end_names = false;
    config.allow_unmatched_ends = true;

    let mut tree = Tree::default();
    loop {
        let line = lines.at(reader.buffer_position());
        let event = reader.read_event().map_err(|error| malformed(line, error))?;
        match event {
            Event::Start(tag) => tree.open(element(&tag, line)?)?,
            Event::End(tag) => tree.close(tag.local_name().into_inner(), line)?,
            Event::Text(text) => tree.add_text(&text.xml10_content(), line)?,
            Event::CData(text) => tree.add_text(&text.xml10_content(), line)?,
            Event::GeneralRef(reference) => tree.add_text(&expand(&reference, line)?, line)?,
            Event::Eof => return tree.finish(),
            _ => {}
        }
    }
}

fn malformed(line: usize, error: impl std::fmt::Display) -> Fault {
    Fault::at(line, format!("this is not well-formed XML: {error}"))
}

fn element(tag: &BytesStart<'_>, line: usize) -> Result<Element, Fault> {
    let mut element = Element::new(tag.local_name().into_inner(), line, String::new());
    for attribute in tag.attributes().with_checks(false) {
        let attribute = attribute.map_err(|error| malformed(line, error))?;
        // Prefixed attributes (`xmlns:xs`, `xml:space`, `msdata:rowOrder`) are XML's own bookkeeping.
        if attribute.key.prefix().is_none() && attribute.key.as_namespace_binding().is_none() {
            let value = attribute.normalized_value(XmlVersion::Implicit1_0);
            let value = value.map_err(|error| malformed(line, error))?;
            element.children.push(Element::new(attribute.key.0, line, value.into_owned()));
        }
    }
    Ok(element)
}

/// The text of `&amp;` or `&#44;`. Entities that a DOCTYPE defines are never expanded.
fn expand(reference: &BytesRef<'_>, line: usize) -> Result<String, Fault> {
    if let Some(character) = reference.resolve_char_ref().map_err(|error| malformed(line, error))? {
        return Ok(character.to_string());
    }
    let name = reference.xml10_content();
    let unknown = || Fault::at(line, format!("unknown entity {}: write the text itself", quote(&name)));
    resolve_predefined_entity(&name).map(str::to_owned).ok_or_else(unknown)
}

#[derive(Default)]
struct Tree {
    open: Vec<Element>,
    root: Option<Element>,
}

impl Tree {
    fn open(&mut self, element: Element) -> Result<(), Fault> {
        if self.root.is_some() {
            let name = quote(&element.name);
            let cause = format!("{name} is outside the root element: one element must enclose the level");
            return Err(Fault::at(element.line, cause));
        }
        if self.open.len() == limits::NESTING {
            let cause = format!("elements are nested past the limit of {} deep", limits::NESTING);
            return Err(Fault::at(element.line, cause));
        }
        self.open.push(element);
        Ok(())
    }

    fn close(&mut self, name: &str, line: usize) -> Result<(), Fault> {
        let tag = || quote(&format!("</{name}>"));
        let Some(element) = self.open.pop() else {
            return Err(Fault::at(line, format!("{} closes nothing", tag())));
        };
        if !element.is(name) {
            if self.open.iter().any(|outer| outer.is(name)) {
                return Err(element.never_closed());
            }
            let (opened, since) = (quote(&element.name), element.line);
            return Err(Fault::at(line, format!("{} does not match {opened} on line {since}", tag())));
        }
        match self.open.last_mut() {
            Some(parent) => parent.children.push(element),
            None => self.root = Some(element),
        }
        Ok(())
    }

    fn add_text(&mut self, text: &str, line: usize) -> Result<(), Fault> {
        match self.open.last_mut() {
            Some(element) => element.text.push_str(text),
            // Old Windows tools end a file with Ctrl-Z or pad it with zeros.
            None if text.chars().all(|c| c.is_whitespace() || c.is_control() || c == '\u{feff}') => {}
            None => {
                let cause = format!("this is not XML: {} is outside any element", quote(text.trim()));
                return Err(Fault::at(line, cause));
            }
        }
        Ok(())
    }

    fn finish(self) -> Result<Element, Fault> {
        match self.open.last() {
            Some(element) => Err(element.never_closed()),
            None => self.root.ok_or_else(|| Fault::whole_file("the file is empty: it has no XML elements")),
        }
    }
}

/// Where each line ends, whether with LF, CR LF or CR.
struct Lines(Vec<u64>);

impl Lines {
    fn of(text: &str) -> Self {
        let ends = text.match_indices(['\n', '\r']).filter(|&(at, _)| !text[at..].starts_with("\r\n"));
        Self(ends.map(|(at, _)| at as u64).collect())
    }

    fn at(&self, offset: u64) -> usize {
        1 + self.0.partition_point(|&end| end < offset)
    }
}

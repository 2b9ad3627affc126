//! Hands a map and the files that it names to the tiled crate.
//!
//! That crate allocates and recurses as far as a file asks, and refuses some things that Tiled writes. So each
//! document is checked against the limits first, and passed on in the plainest form that means the same.

use std::io::{self, Cursor};
use std::path::{Path, PathBuf};

use quick_xml::events::{BytesStart, BytesText, Event};
use tiled::{DefaultResourceCache, Loader, ResourceReader};

use super::cells::Cells;
use super::{MAX_ALL_CELLS, MAX_CELLS, is_named_as_map, json};
use crate::{Notes, name, read_text};

pub(super) const MAX_BYTES: u64 = 16 << 20;
const MAX_DEPTH: usize = 32;
const MAX_DOCUMENTS: usize = 1024;
/// How far a chunk can be from the origin, in cells.
const MAX_CHUNK_DISTANCE: u64 = 1 << 20;

#[derive(Default)]
pub(super) struct Documents {
    opened: Vec<PathBuf>,
    /// The next document, if it is already checked.
    ready: Option<Vec<u8>>,
    /// Whether it only tries out a tileset, and so reads nothing but the templates of its collision shapes.
    is_trial: bool,
    /// The text of each property that names a map, and that map's file.
    links: Vec<(String, PathBuf)>,
    has_turned_hexagons: bool,
}

/// Runs `load` for the file at `path`, and notes the others that it opens.
pub(super) fn load<T>(
    path: &Path,
    notes: &mut Notes,
    load: impl FnOnce(&mut Loader<DefaultResourceCache, Documents>) -> tiled::Result<T>,
) -> Result<T, String> {
    let mut loader = Loader::with_reader(Documents::default());
    let loaded = load(&mut loader);
    loader.reader().opened.iter().skip(1).for_each(|part| notes.add_part(part));
    notes.links.clone_from(&loader.reader().links);
    if loader.reader().has_turned_hexagons {
        notes.warn("tiles that are turned by 60 or 120 degrees are drawn without that turn");
    }
    loaded.map_err(|error| match error {
        tiled::Error::ResourceLoadingError { path: part, err } if part == path => err.to_string(),
        tiled::Error::ResourceLoadingError { path: part, err } => format!("{}: {err}", part.display()),
        other => format!("Tiled's format is not followed: {other}"),
    })
}

impl ResourceReader for Documents {
    type Resource = Cursor<Vec<u8>>;
    type Error = io::Error;

    fn read_from(&mut self, path: &Path) -> io::Result<Self::Resource> {
        let document = self.ready.take().map_or_else(|| self.open(path), Ok);
        document.map(Cursor::new).map_err(io::Error::other)
    }
}

impl Documents {
    fn open(&mut self, path: &Path) -> Result<Vec<u8>, String> {
        self.opened.push(path.to_owned());
        if self.opened.len() > MAX_DOCUMENTS {
            return Err(format!("the map has more tilesets and templates than the limit of {MAX_DOCUMENTS}"));
        }
        let is_part = self.opened.len() > 1;
        let text = match read_text(path, MAX_BYTES) {
            // A tileset that is not there is read as one whose picture is not, which matters only if it is used.
            Err(_) if is_part && !path.exists() && !matches!(&*name::extension(path), "tx" | "tj") => {
                let name = path.file_name().unwrap_or_default().to_string_lossy();
                let name = quick_xml::escape::escape(&name);
                format!(
                    r#"<tileset name="{name}" tilewidth="1" tileheight="1"><image source="{name}"/></tileset>"#
                )
            }
            text => text.map_err(|error| error.cause().to_owned())?,
        };
        let is_json = text.trim_start().starts_with('{');
        let text = if is_json { json::to_xml(&text)? } else { text };
        let mut reader = quick_xml::Reader::from_str(&text);
        reader.expand_empty_elements(true);
        let mut rewriter = Rewriter::default();
        let document = rewriter.run(&mut reader).map_err(|cause| {
            let before = text.bytes().take(reader.buffer_position());
            let layer =
                rewriter.layer.as_ref().map(|name| format!("the layer {name:?}: ")).unwrap_or_default();
            let line = 1 + before.filter(|&byte| byte == b'\n').count();
            if is_json { format!("{layer}{cause}") } else { format!("line {line}: {layer}{cause}") }
        })?;
        self.has_turned_hexagons |= rewriter.has_turned_hexagons;
        self.links.extend(rewriter.links.into_iter().map(|text| (text.clone(), path.with_file_name(text))));
        if self.is_trial && rewriter.root == "tileset" {
            return Err("the template of a collision shape cannot be a tile".to_owned());
        }
        // An error that comes up while the map is being read would not name the tileset.
        if rewriter.root == "tileset" {
            let mut alone = Loader::with_reader(Self {
                ready: Some(document.clone()),
                is_trial: true,
                ..Self::default()
            });
            alone
                .load_tsx_tileset(path)
                .map_err(|error| format!("Tiled's format is not followed: {error}"))?;
        }
        Ok(document)
    }
}

#[derive(Default)]
struct Rewriter {
    root: String,
    is_infinite: bool,
    is_hexagonal: bool,
    has_turned_hexagons: bool,
    links: Vec<String>,
    /// The names of the open elements.
    open: Vec<String>,
    /// The name of the open tile layer.
    layer: Option<String>,
    /// Within `<data>`.
    cells: Option<Cells>,
    /// The cells that the open layer or chunk should have.
    expected: u64,
    all_cells: u64,
    /// The first tileset's first number.
    lowest: Option<u64>,
}

type Attributes = Vec<(String, String)>;

impl Rewriter {
    fn run(&mut self, reader: &mut quick_xml::Reader<&[u8]>) -> Result<Vec<u8>, String> {
        let mut writer = quick_xml::Writer::new(Vec::new());
        let mut write = |event: Event<'_>| writer.write_event(event).map_err(bad_xml);
        loop {
            match (reader.read_event().map_err(bad_xml)?, &mut self.cells) {
                // A game has no use for terrain brushes, and the crate expects nothing after a tileset's `source`.
                (Event::Start(start), _) if is_passed_over(&start) => {
                    write(Event::Empty(self.start(&start)?))?;
                    self.open.pop();
                    reader.read_to_end(start.name()).map_err(bad_xml)?;
                }
                (Event::Start(start), _) => write(Event::Start(self.start(&start)?))?,
                (Event::Text(text), Some(cells)) => cells.add_text(&text.unescape().map_err(bad_xml)?),
                (Event::CData(text), Some(cells)) => cells.add_text(&String::from_utf8_lossy(&text)),
                (Event::Text(text), None) => {
                    let text = text.unescape().map_err(bad_xml)?.replace("\r\n", "\n");
                    write(Event::Text(BytesText::new(&text)))?;
                }
                (text @ Event::CData(_), None) => write(text)?,
                (Event::End(end), cells) => {
                    let name = self.open.pop().unwrap_or_default();
                    if let Some(found) =
                        cells.as_mut().filter(|_| name == if self.is_infinite { "chunk" } else { "data" })
                    {
                        write(Event::Text(BytesText::new(
                            &found.take_as_base64(self.expected, self.lowest.unwrap_or(u64::MAX))?,
                        )))?;
                        self.has_turned_hexagons |= found.has_turned_hexagons;
                    }
                    if name == "data" && cells.take().is_some_and(|cells| !cells.is_empty()) {
                        return Err("an infinite map has cells outside any <chunk>".to_owned());
                    }
                    self.layer.take_if(|_| name == "layer");
                    write(Event::End(end))?;
                }
                (Event::Eof, _) => break,
                _ => {}
            }
        }
        match self.open.last() {
            Some(name) => Err(format!("the file is cut short, inside <{name}>")),
            None if self.root.is_empty() => Err("this is not a file of Tiled's".to_owned()),
            None => Ok(writer.into_inner()),
        }
    }

    fn start(&mut self, start: &BytesStart<'_>) -> Result<BytesStart<'static>, String> {
        let name = String::from_utf8_lossy(start.local_name().as_ref()).into_owned();
        let mut attributes = Attributes::new();
        for attribute in start.attributes().take(64) {
            let attribute = attribute.map_err(bad_xml)?;
            let key = String::from_utf8_lossy(attribute.key.as_ref()).into_owned();
            attributes.push((key, attribute.unescape_value().map_err(bad_xml)?.into_owned()));
        }
        if self.open.is_empty() {
            self.root.clone_from(&name);
        }
        if self.open.len() == MAX_DEPTH {
            return Err(format!("elements are nested deeper than the limit of {MAX_DEPTH}"));
        }
        let changes = self.check(&name, &attributes)?;
        attributes.retain(|(key, _)| !changes.iter().any(|(changed, _)| changed == key));
        let mut rewritten = BytesStart::new(String::from_utf8_lossy(start.name().as_ref()).into_owned());
        rewritten.extend_attributes(attributes.iter().map(|(key, value)| (key.as_str(), value.as_str())));
        rewritten.extend_attributes(changes.iter().filter_map(|&(key, value)| Some((key, value?))));
        self.open.push(name);
        Ok(rewritten)
    }

    /// Returns the attributes to set or to drop.
    fn check(
        &mut self,
        name: &str,
        attributes: &Attributes,
    ) -> Result<&'static [(&'static str, Option<&'static str>)], String> {
        let get =
            |key: &str| attributes.iter().find(|(other, _)| other == key).map(|(_, value)| value.as_str());
        let size = |key: &str| match get(key).map(str::parse::<i32>) {
            Some(Ok(number)) => Ok(u64::from(number.unsigned_abs())),
            _ => Err(format!("the `{key}` of <{name}> is missing, or is not a whole number")),
        };
        if name == "tileset" && self.root == "map" {
            self.lowest = Some(size("firstgid")?.min(self.lowest.unwrap_or(u64::MAX)));
        }
        if name == "layer" {
            self.layer = Some(get("name").unwrap_or_default().to_owned());
        }
        match name {
            "map" => {
                (self.is_infinite, self.is_hexagonal) =
                    (get("infinite") == Some("1"), get("orientation") == Some("hexagonal"));
            }
            "layer" if !self.is_infinite => self.expect(size("width")?, size("height")?)?,
            "chunk" => {
                if size("x")?.max(size("y")?) > MAX_CHUNK_DISTANCE {
                    return Err(format!(
                        "a chunk is past the limit of {MAX_CHUNK_DISTANCE} cells from the origin"
                    ));
                }
                self.expect(size("width")?, size("height")?)?;
            }
            "data" if self.open.last().is_some_and(|parent| parent == "layer") => {
                self.cells = Some(Cells::new(get("encoding"), get("compression"), self.is_hexagonal)?);
                return Ok(&[("encoding", Some("base64")), ("compression", None)]);
            }
            "tile" => self.cells.as_mut().map_or(Ok(()), |cells| cells.add_element(get("gid")))?,
            // As in Tiled, the picture itself says how large it is and how many tiles it has.
            "tileset" if get("source").is_none() => {
                return Ok(&[("tilecount", Some("0")), ("columns", Some("0"))]);
            }
            "image" if get("source").is_none() => {
                return Err("a picture stored inside the file is not supported: save it as PNG".to_owned());
            }
            "image" => return Ok(&[("width", Some("0")), ("height", Some("0"))]),
            "object" if self.root == "template" && get("template").is_some() => {
                return Err("a template cannot have a template of its own".to_owned());
            }
            // A colour that is not set. A class with no members is no property either.
            "property" | "item" if get("type") == Some("color") && get("value").is_none_or(str::is_empty) => {
                return Ok(&[("type", Some("class"))]);
            }
            "property" | "item" => {
                self.links.extend(get("value").filter(|text| is_named_as_map(text)).map(String::from))
            }
            _ => {}
        }
        Ok(&[])
    }

    fn expect(&mut self, width: u64, height: u64) -> Result<(), String> {
        self.expected = width * height;
        self.all_cells += self.expected;
        if width.max(height).max(self.expected) > MAX_CELLS {
            return Err(format!("it is {width}x{height} cells, past the limit of {MAX_CELLS} in all"));
        }
        if self.all_cells > MAX_ALL_CELLS {
            return Err(format!("the layers have more than the limit of {MAX_ALL_CELLS} cells in all"));
        }
        Ok(())
    }
}

fn is_passed_over(element: &BytesStart<'_>) -> bool {
    match element.local_name().as_ref() {
        b"tileset" => matches!(element.try_get_attribute("source"), Ok(Some(_))),
        name => name == b"wangsets",
    }
}

fn bad_xml(error: impl std::fmt::Display) -> String {
    format!("this is not valid XML: {error}")
}

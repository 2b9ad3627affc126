//! The names of a program's functions.
//!
//! A UF2 file has none, so each build leaves its names in the cache, under a checksum of its program.

use std::cmp::Reverse;
use std::fs;

use anyhow::Result;
use elf::abi::STT_FUNC;
use elf::{ElfBytes, endian::LittleEndian};
use serde::{Deserialize, Serialize};

use crate::cache::CacheFolder;

const FOLDER: &str = "symbols";
/// How many builds' names are kept.
const KEPT: usize = 200;

/// A function in a program.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub struct Function {
    /// Its address.
    pub start: u32,
    pub(crate) bytes: u32,
    /// Its name as the linker has it.
    pub symbol: String,
}

impl Function {
    /// Its path in the source.
    pub fn name(&self) -> String {
        format!("{:#}", rustc_demangle::demangle(&self.symbol))
    }
}

/// The functions in an ELF file, in the order of their addresses.
pub(crate) fn read(elf: &ElfBytes<'_, LittleEndian>) -> Result<Vec<Function>> {
    let Some((symbols, names)) = elf.symbol_table()? else { return Ok(Vec::new()) };
    let mut functions = Vec::new();
    for symbol in symbols.iter().filter(|symbol| symbol.st_symtype() == STT_FUNC) {
        // The lowest bit only says that it is Thumb code.
        let (start, bytes) = (symbol.st_value as u32 & !1, symbol.st_size as u32);
        functions.push(Function { start, bytes, symbol: names.get(symbol.st_name as usize)?.into() });
    }
    functions.sort_by_key(|function| (function.start, function.bytes));
    Ok(functions)
}

/// Keeps the names of this program.
pub(crate) fn remember(program: &[u8], functions: &[Function]) -> Result<()> {
    let folder = CacheFolder::lock(FOLDER)?;
    fs::write(folder.path().join(file_name(program)), serde_json::to_vec(functions)?)?;
    let mut files = fs::read_dir(folder.path())?.collect::<Result<Vec<_>, _>>()?;
    files.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|file| file.modified()).ok()));
    Ok(files.iter().skip(KEPT).try_for_each(|file| fs::remove_file(file.path()))?)
}

/// The names of this program, if it was built here.
pub(crate) fn recall(program: &[u8]) -> Option<Vec<Function>> {
    serde_json::from_slice(&fs::read(CacheFolder::lock(FOLDER).ok()?.path().join(file_name(program))).ok()?)
        .ok()
}

fn file_name(program: &[u8]) -> String {
    format!("{:08x}-{}.json", crc32fast::hash(program), program.len())
}

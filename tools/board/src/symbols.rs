//! The names of a program's functions.
//!
//! A UF2 file has none, so each build leaves its names in the cache, under a checksum of its flash.

use std::cmp::Reverse;
use std::fs;

use anyhow::Result;
use crc::{CRC_64_XZ, Crc};
use elf::abi::STT_FUNC;
use elf::{ElfBytes, endian::LittleEndian};
use serde::{Deserialize, Serialize};

use crate::cache::CacheFolder;

const FOLDER: &str = "symbols";
/// How many builds' names are kept.
const KEPT: usize = 200;

/// A function in a program.
#[derive(Clone, Debug, Deserialize, Serialize)]
pub(crate) struct Function {
    pub(crate) start: u32,
    pub(crate) bytes: u32,
    pub(crate) name: String,
}

/// The functions in an ELF file, in the order of their addresses.
pub(crate) fn read(elf: &ElfBytes<'_, LittleEndian>) -> Result<Vec<Function>> {
    let Some((symbols, names)) = elf.symbol_table()? else { return Ok(Vec::new()) };
    let mut functions = Vec::new();
    for symbol in symbols.iter().filter(|symbol| symbol.st_symtype() == STT_FUNC) {
        let name = format!("{:#}", rustc_demangle::demangle(names.get(symbol.st_name as usize)?));
        // The lowest bit only says that it is Thumb code.
        functions.push(Function { start: symbol.st_value as u32 & !1, bytes: symbol.st_size as u32, name });
    }
    functions.sort_by_key(|function| (function.start, function.bytes));
    Ok(functions)
}

/// Keeps the names of the program that is this UF2 file.
pub(crate) fn remember(uf2: &[u8], functions: &[Function]) -> Result<()> {
    let folder = CacheFolder::lock(FOLDER)?;
    fs::write(folder.path().join(file_name(uf2)), serde_json::to_vec(functions)?)?;
    let mut files = fs::read_dir(folder.path())?.collect::<Result<Vec<_>, _>>()?;
    files.sort_by_cached_key(|file| Reverse(file.metadata().and_then(|file| file.modified()).ok()));
    Ok(files.iter().skip(KEPT).try_for_each(|file| fs::remove_file(file.path()))?)
}

/// The names of the program that is this UF2 file, if it was built here.
pub(crate) fn recall(uf2: &[u8]) -> Option<Vec<Function>> {
    serde_json::from_slice(&fs::read(CacheFolder::lock(FOLDER).ok()?.path().join(file_name(uf2))).ok()?).ok()
}

fn file_name(uf2: &[u8]) -> String {
    format!("{:016x}.json", Crc::<u64>::new(&CRC_64_XZ).checksum(uf2))
}
